import io
import json
from dataclasses import replace

import pytest
from django.urls import reverse

from campaign.engine import Refused
from campaign.models import Campaign
from tenday.transfer import files, importing, reading
from tests.cast import words
from tests.transfer.used import download, upload, well_used

pytestmark = pytest.mark.django_db
GONE = object()


def test_a_file_that_is_no_whole_export_is_refused_with_the_cause(cast):
    file = download(cast.dm)
    causes = {
        b"": "The file is empty",
        file[: len(file) // 2]: "cut short",
        file[:-3]: "cut short",
        file.replace(b'"version":1', b'"version":2,"later":[]'): "newer Tenday",
        file.replace(b'"skills":', b'"skills"'): "damaged, in its punctuation",
        file.replace(b"Wren", b"W\\u0000"): "NUL",
        file.replace(b"Wren", b"W\xff"): "of characters",
        file.replace(b"Wren", b"W\\ud800"): "damaged",
        file.decode().encode("utf-16"): "UTF-8",
        b'{"name": "A Foundry world"}': "not a campaign exported from Tenday",
        b"Name,Population\nFenwick,240": "not a campaign exported from Tenday",
        b'{"a":' * 100_000: "not a campaign exported from Tenday",
        download(cast.player, "export_character", cast.hero): "That file holds a character",
    }
    before = Campaign.objects.count()
    for content, cause in causes.items():
        assert cause in words(upload(cast.dm, reverse("import_campaign"), content))
    assert Campaign.objects.count() == before


def test_a_file_past_the_limits_is_refused(cast, monkeypatch):
    file = download(cast.dm)
    monkeypatch.setattr(reading, "MOST_ROWS", 20)
    with pytest.raises(Refused, match="over the limit of 20 rows"):
        reading.read_campaign(io.BytesIO(file))
    with pytest.raises(Refused, match="over the limit of 1 MB"):
        files.content_of(io.BytesIO(file + b" " * 2**20), replace(files.CAMPAIGN, megabytes=1))


def changed(file, table, wanted, changes):
    """The file, with changes to the first row of a table that has the `wanted` values."""
    content = json.loads(file)
    rows = content[table] if isinstance(content[table], list) else [content[table]]
    row = next(row for row in rows if wanted.items() <= row.items())
    for path, value in changes.items():
        *way, last = (int(step) if step.isdigit() else step for step in path.split("."))
        holder = row
        for step in way:
            holder = holder[step]
        holder[last] = value
        if value is GONE:
            del holder[last]
    return io.BytesIO(json.dumps(content).encode())


ROLL = {"note": "A private matter"}
IN_BOTH = [
    ("campaign", {}, {"day": -1}, "settings: Expected `int` >= 0 at `day`"),
    ("campaign", {}, {"system": "d100"}, "Invalid enum value 'd100'"),
    ("campaign", {}, {"revision": 9}, "unknown field `revision`"),
    ("skills", {}, {"name": "x" * 81}, "row 1 of skills: .*length <= 80"),
    ("skills", {}, {"name": " "}, "its name is blank"),
    ("skills", {}, {"ability": "LUK"}, "Invalid enum value 'LUK'"),
    ("skills", {}, {"id": 2}, "row 2 of skills: it is there twice"),
    ("skills", {"id": 1}, {"name": "SURVIVAL"}, "row 1 has the same name"),
    ("characters", {}, {"owner": 1}, "unknown field `owner`"),
    ("characters", {}, {"place": 999}, "row 999 of settlements, which is not in the file"),
    ("characters", {}, {"abilities.STR": 99}, "Strength must be"),
    ("characters", {}, {"gold": 1}, "disagree on gold"),
    ("changes", {"kind": "gold"}, {"amount": 1}, "balance of gold does not"),
    ("changes", {}, {"event": GONE}, "missing required field `event`"),
    ("events", {}, {"at": "0001-01-01T00:00:00+05:00"}, "its time"),
    ("effects", {}, {"skills": [999]}, "row 999 of skills"),
    ("effects", {}, {"dice": 21}, "<= 20 at `dice`"),
    ("log", ROLL, {"roller": 1}, "unknown field `roller`"),
    ("log", ROLL, {"audience": "all"}, "Invalid enum value"),
    ("log", ROLL, {"result_data": GONE}, "do not fit"),
    ("log", ROLL, {"result_data.total": None}, "has a total"),
    ("log", ROLL, {"result_data.dice.0.mark": "hit", "result_data.dice.0.worth": 7}, "cannot fall"),
    ("log", ROLL, {"check_data.dc": 999}, "The DC must be"),
    ("log", ROLL, {"faces": "x"}, "its faces"),
    ("log", ROLL, {"waiting": True}, "only a part"),
    ("log", ROLL, {"call": 1_000}, "row 1000 of log, which is not"),
    ("log", {"kind": "opposed"}, {"kind": "notice"}, "is not a called check"),
    ("log", {"void_reason": "Cocked die"}, {"terms_data.modifiers.0.amount": 99}, "A modifier must be"),
]
IN_D20 = [("skills", {"name": "Open Lock"}, {"retired": True}, "Expertise in a retired skill")]
IN_D10 = [
    ("proficiencies", {"tier": 2}, {"tier": 5}, "disagree on a tier"),
    ("proficiencies", {"held": True}, {"held": False}, "of trainings"),
    ("campaign", {}, {"day": 3}, "more days have passed"),
    ("events", {}, {"kind": "days"}, "has one passage"),
    ("banks", {}, {"days": 9_999}, "disagree on banked days"),
    ("trainer_ranks", {}, {"rank": 7}, "<= 6 at `rank`"),
    ("trainings", {"state": "approved"}, {"state": "finished"}, "waits for a training"),
    ("trainings", {"state": "approved"}, {"trainer": None}, "training_has_a_teacher"),
]


@pytest.mark.parametrize(("system", "cases"), [("d10", IN_BOTH + IN_D10), ("d20", IN_BOTH + IN_D20)])
def test_a_damaged_row_is_named_and_nothing_changes(system, cases):
    dm = well_used(system)
    file, before = download(dm), Campaign.objects.count()
    for *change, cause in cases:
        with pytest.raises(Refused, match=cause):
            importing.import_campaign(dm.user, reading.read_campaign(changed(file, *change)))
    assert Campaign.objects.count() == before

import csv
import io
import re

from campaign.models import Campaign
from tests.cast import HTMX, client_for, submit
from tests.rolls.table import answer, call, log, roll


def listed(cast, url, **query):
    page = client_for(cast.player).get(url, query or None)
    older = re.findall(r'href="([^"]+)">Older', page.text)
    return [int(pk) for pk in re.findall(r'id="entry-(\d+)"', page.text)], older[0] if older else None


def test_the_log_pages_back_through_every_entry_once(cast):
    made = [roll(cast).pk for _ in range(30)]
    first, older = listed(cast, cast.url("rolls:log"))
    roll(cast)
    second, end = listed(cast, older)
    assert (first + second, end) == (made[::-1], None)


def test_the_log_filters_by_character_skill_and_outcome_inside_calls_too(cast):
    hit = roll(cast, dc="1", faces="8 2").pk
    miss = roll(cast, "Thievery", dc="1", faces="2 2").pk
    entry = call(cast, dc="1")
    answer(cast, entry, cast.friend, faces="10")
    osk = entry.parts.get(character=cast.friend).pk
    for query, expected in (
        ({"character": cast.hero.pk}, [miss, hit]),
        ({"skill": cast.skill("Stealth").pk}, [osk, hit]),
        ({"outcome": "failed"}, [miss]),
        ({"outcome": "passed", "character": cast.friend.pk}, [osk]),
    ):
        assert listed(cast, cast.url("rolls:log"), **query)[0] == expected


def test_a_characters_page_counts_their_faces(cast):
    roll(cast, faces="10 10")
    roll(cast, faces="1 3")
    assert "4 dice, averaging 6.0. A fair die averages 5.5" in log(cast, character=cast.hero.pk)


def test_the_log_exports_as_csv_with_text_kept_as_text(cast):
    submit(client_for(cast.player), cast.url("characters:edit", cast.hero), name="=HYPERLINK(1)")
    roll(cast, dc="2", faces="1 3")
    content = client_for(cast.other).get(cast.url("rolls:export")).content.decode("utf-8-sig")
    (row,) = csv.DictReader(io.StringIO(content))
    assert [row[name] for name in ("Who", "Dice", "Total", "DC", "Outcome")] == [
        "'=HYPERLINK(1)",
        "3 1",
        "-1",
        "2",
        "Critical failure",
    ]


def test_catching_up_sends_the_log_after_a_roll_and_asks_for_a_redraw_after_more(cast):
    def catch_up(since):
        return client_for(cast.other).get(
            cast.url("rolls:catch_up"), {"since": since, "log": ""}, headers=HTMX
        )

    known = Campaign.objects.get(pk=cast.campaign.pk).revision
    assert catch_up(known).status_code == 204
    entry = roll(cast)
    response = catch_up(known)
    assert f'id="entry-{entry.pk}"' in response.text
    assert int(response["Tenday-State"]) <= known < int(response["Tenday-Revision"])
    submit(client_for(cast.dm), cast.url("characters:level_up"))
    assert int(catch_up(known)["Tenday-State"]) > known

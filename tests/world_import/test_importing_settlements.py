import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from tests.cast import HTMX, client_for, form_in, words

OWN = "Name,Population,Region,Notes\nFenwick,240,Fens,The mayor is a hag\nHighmoor,12000,Uplands,\n"
BURGS = "Id,Burg,State,Population\n1,Aloa,Guir,60\n2,Aloa,Guir,30000\n3,Pensey,Guir,373\n"


def preview(cast, content):
    file = SimpleUploadedFile("world.csv", content.encode())
    return client_for(cast.dm).post(cast.url("import_world"), {"file": file})


def confirm(cast, content, headers=None, **options):
    url = cast.url("import_world")
    return client_for(cast.dm).post(url, form_in(preview(cast, content), url) | options, headers=headers)


def stored(cast, *fields):
    return list(cast.campaign.settlements.order_by("id").values_list(*fields))


def test_the_preview_counts_sizes_and_changes_nothing(cast):
    page = words(preview(cast, BURGS))
    assert "3 settlements: 3 new, 0 changed and 0 unchanged" in page
    assert "Metropolis Legendary 1" in page
    assert "Metropolis Legendary 0" in words(confirm(cast, BURGS, headers=HTMX, scale="10"))
    assert "Large Town Expert 1" in words(confirm(cast, BURGS, scale="10", preview="1"))
    assert stored(cast, "name") == []


def test_places_arrive_scaled_hidden_and_searchable(cast):
    assert confirm(cast, BURGS, scale="50", hidden="on").url == cast.url("world:list")
    assert stored(cast, "folded_name", "population", "source_id", "hidden") == [
        ("aloa", 30, "1", True),
        ("aloa", 15_000, "2", True),
        ("pensey", 187, "3", True),
    ]


def test_importing_again_updates_and_keeps_what_the_dm_did_since(cast):
    confirm(cast, BURGS, hidden="on")
    cast.campaign.settlements.filter(source_id="2").update(hidden=False, notes="Walls", dm_notes="Cult")
    cast.campaign.settlements.filter(source_id="3").update(retired=True)
    again = BURGS.replace("Guir,30000", "Free State,31000") + "4,Newby,Guir,90\n"
    assert "1 new, 1 changed and 2 unchanged" in words(preview(cast, again))
    confirm(cast, again, hidden="on")
    assert stored(cast, "population", "region", "hidden", "retired", "notes", "dm_notes") == [
        (60, "Guir", True, False, "", ""),
        (31_000, "Free State", False, False, "Walls", "Cult"),
        (373, "Guir", True, True, "", ""),
        (90, "Guir", True, False, "", ""),
    ]


@pytest.mark.parametrize(
    ("options", "notes"),
    [({}, ("", "The mayor is a hag")), ({"public_notes": "on"}, ("The mayor is a hag", ""))],
)
def test_notes_are_the_dms_alone_unless_shared(cast, options, notes):
    confirm(cast, OWN, **options)
    confirm(cast, OWN, **options)
    assert stored(cast, "notes", "dm_notes") == [notes, ("", "")]


def test_importing_again_without_sharing_takes_shared_notes_back(cast):
    confirm(cast, OWN, public_notes="on")
    confirm(cast, OWN)
    assert stored(cast, "notes", "dm_notes")[0] == ("", "The mayor is a hag")


def test_importing_again_keeps_the_notes_written_since(cast):
    confirm(cast, OWN)
    cast.campaign.settlements.update(notes="Eels", dm_notes="The mayor is a hag, and a cheat")
    confirm(cast, OWN)
    assert stored(cast, "notes", "dm_notes")[0] == ("Eels", "The mayor is a hag, and a cheat")
    confirm(cast, OWN.replace("The mayor is a hag", "It floods"))
    assert stored(cast, "dm_notes")[0] == ("The mayor is a hag, and a cheat\n\nIt floods",)


def test_a_place_added_by_hand_is_the_same_place_where_that_is_unambiguous(cast):
    for name in ("PENSEY", "Aloa"):
        cast.campaign.settlements.create(name=name, region="guir", population=1)
    for _ in range(2):
        confirm(cast, BURGS)
        assert stored(cast, "name", "source_id") == [
            ("Pensey", "3"),
            ("Aloa", ""),
            ("Aloa", "1"),
            ("Aloa", "2"),
        ]


def test_adding_or_dropping_the_region_column_doubles_nothing(cast):
    for content in ("name,population\nFenwick,1", OWN, "name,population\nFenwick,7"):
        confirm(cast, content)
    assert stored(cast, "name", "region", "population") == [
        ("Fenwick", "Fens", 7),
        ("Highmoor", "Uplands", 12_000),
    ]


def test_curly_punctuation_makes_no_new_place(cast):
    confirm(cast, "name,population\nMary's Ford,1")
    confirm(cast, "name,population\nMary’s Ford,2")
    assert stored(cast, "population") == [(2,)]


def test_a_row_that_could_be_either_of_two_places_is_refused(cast):
    confirm(cast, BURGS)
    refused = confirm(cast, "name,region,population\nNewby,,5\nAloa,Guir,5")
    assert "Row 3: the campaign has 2 settlements that Aloa could be" in words(refused)
    assert len(stored(cast, "name")) == 3


def test_a_campaign_has_a_limit_on_settlements(cast, monkeypatch):
    monkeypatch.setattr("campaign.limits.SETTLEMENTS", 4)
    confirm(cast, BURGS)
    assert "holds up to 4 settlements" in words(confirm(cast, OWN))
    assert len(stored(cast, "name")) == 3


def test_a_wrong_file_or_a_tampered_preview_imports_nothing(cast):
    assert "Row 4: the population is missing. Nothing was imported." in words(preview(cast, OWN + "Oops"))
    assert "Choose the file again" in words(confirm(cast, OWN, places="[]"))
    assert stored(cast, "name") == []


def shell(tmp_path, content, *arguments):
    (tmp_path / "world.csv").write_text(content)
    output = io.StringIO()
    call_command("import_settlements", tmp_path / "world.csv", *arguments, stdout=output)
    return output.getvalue()


def test_the_command_only_prints_without_a_campaign(tmp_path):
    assert shell(tmp_path, OWN) == "Fenwick\t240\tHamlet\nHighmoor\t12000\tSmall City\n"


def test_the_command_imports_into_a_d10_campaign(tmp_path, cast, d20_cast):
    assert "Added 2 settlements" in shell(tmp_path, OWN, f"--campaign={cast.campaign.pk}", "--hidden")
    assert stored(cast, "name", "hidden") == [("Fenwick", True), ("Highmoor", True)]
    for number, message in [(d20_cast.campaign.pk, "d20 system"), (10**30, "There is no campaign")]:
        with pytest.raises(CommandError, match=message):
            shell(tmp_path, OWN, f"--campaign={number}")

import json

import pytest

from campaign.actions import acting
from characters import ledger
from characters.models import Character, Effect
from characters.services import effects
from tenday import campaigns
from tests.cast import account, client_for, words
from tests.transfer.used import download, import_as, upload, well_used

pytestmark = pytest.mark.django_db


def export(member, character):
    return json.loads(download(member, "export_character", character))


def bring(cast, file, member=None):
    """Returns the new character, and the page that the importer is led to."""
    member = member or cast.player
    response = upload(member, cast.url("import_character"), file)
    assert response.status_code == 302, words(response)
    return Character.objects.latest("pk"), words(client_for(member).get(response.url))


def sheet_in(file):
    standings = {
        each["skill"]: (each.get("tier"), each.get("rank"), each.get("expertise"))
        for each in file["proficiencies"]
        if each.keys() & {"tier", "rank", "expertise"}
    }
    return file | {"proficiencies": standings, "character": file["character"] | {"status": "", "place": ""}}


@pytest.mark.parametrize("system", ["d10", "d20"])
def test_a_character_arrives_whole_as_a_draft_of_the_importer(system, request):
    dm = well_used(system)
    player = dm.campaign.members.get(user__username="player")
    file = export(player, player.characters.get())
    cast = request.getfixturevalue("cast" if system == "d10" else "d20_cast")
    draft, _ = bring(cast, file, cast.other)
    assert (draft.status, draft.owner) == ("draft", cast.other)
    assert sheet_in(export(cast.other, draft)) == sheet_in(file)
    # Its history adds up, or the campaign's own file would be refused.
    assert import_as("heir", download(cast.dm)).campaign.characters.count() == 3


def test_what_has_no_match_is_told(cast):
    fenwick = cast.campaign.settlements.create(name="Fenwick", population=200)
    hero = cast.character("Ada", cast.player, tiers={"Stealth": 2, "Escape": 1}, place=fenwick)
    with acting(cast.dm) as action:
        effects.save(action, Effect(character=hero, name="Boots", dice=2), [cast.skill("Stealth")])
    file = export(cast.player, hero)
    cast.campaign.skills.filter(name="Stealth").update(retired=True)
    cast.campaign.skills.filter(name="Escape").update(name="ESCAPE")
    cast.campaign.settlements.update(hidden=True)

    draft, page = bring(cast, file)
    assert "Adept in Stealth: this campaign has no skill called Stealth." in page
    assert "The effect Boots: none of its skills is known here." in page
    assert "The settlement Fenwick: none of that name is known here." in page
    assert (cast.tier(draft, "ESCAPE"), draft.effects.count(), draft.place) == (1, 0, None)


def test_ranks_that_the_rules_here_do_not_allow_are_told(d20_cast):
    file = export(d20_cast.player, d20_cast.hero)
    file["character"] |= {"character_class": "Rogue", "race": "Giant", "specialties": ["Cheese"]}
    file["proficiencies"] = [{"skill": "Climb", "rank": 3}, {"skill": "Heal", "expertise": True}]
    draft, page = bring(d20_cast, file)
    for told in ("The race Giant", "The specialty Cheese", "Climb goes from rank 3 to 1", "Expertise"):
        assert told in page
    assert list(draft.proficiencies.values_list("rank", "expertise")) == [(1, False)]


def test_a_players_file_does_not_name_a_hidden_place(cast):
    lair = cast.campaign.settlements.create(name="The Lair", population=30)
    with acting(cast.dm) as action:
        ledger.move(action.event("move"), cast.hero, lair)
    cast.campaign.settlements.update(hidden=True)
    assert "place" not in export(cast.player, cast.hero)["character"]
    assert export(cast.dm, cast.hero)["character"]["place"] == "The Lair"


def test_an_npc_stays_an_npc_only_for_a_dm(cast):
    file = export(cast.dm, cast.character("The Toll-Keeper", npc=True))
    assert bring(cast, file, cast.dm)[0].npc
    draft, _ = bring(cast, file)
    assert (draft.npc, draft.status) == (False, "draft")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda file: file.update(system="d20"), "That is a d20 character, and this is a d10 campaign"),
        (lambda file: file.update(version=2), "newer Tenday"),
        (lambda file: file["character"].update(level=101), "<= 100 at `character.level`"),
        (lambda file: file["character"].update(owner=1), "unknown field `owner`"),
        (lambda file: file["character"]["abilities"].update(STR=21), "Strength must be 0 to 20"),
        (lambda file: file.update(trackers=[{"name": "HP"}, {"name": "hp"}]), "hp is there twice"),
        (lambda file: file.update(core_levels=[{"level": 5}]), "not yet reached"),
    ],
)
def test_a_wrong_file_is_refused_with_the_cause(cast, change, message):
    file = export(cast.player, cast.hero)
    change(file)
    before = Character.objects.count()
    assert message in words(upload(cast.player, cast.url("import_character"), file))
    assert Character.objects.count() == before


def test_a_campaigns_file_is_pointed_to_the_right_page(cast):
    file = download(campaigns.start(account("dm"), "New"))
    assert "That file holds a campaign" in words(upload(cast.dm, cast.url("import_character"), file))

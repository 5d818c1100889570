import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.d20.sheet import D20Sheet
from tenday.demo import d20 as demo
from tests.cast import account, client_for, form_in, submit, words


def test_the_sheet_shows_each_total_with_its_sum(table):
    cast = table.cast
    table.spend(Hide=3, Spot=1)
    table.choose(expertise=table.keys("Hide"))
    cast.hero.effects.create(name="Head cold", bonus=-4).skills.set(table.keys("Listen"))
    page = words(table.player.get(cast.hero.get_absolute_url()))
    assert "Survival WIS +2 class skill +2" in page
    assert "Spot WIS +2, Rank +1, Class skill +3 +6" in page
    assert "Hide DEX +2, Rank +3, Class skill +3, Expertise +3 +11" in page
    assert "Listen WIS +2, Racial rank +3, Class skill +3, Head cold −4 +4" in page
    assert "11 skill points to spend" in page


@pytest.mark.parametrize(
    ("ranks", "reason"),
    [
        ({"Hide": 4}, "Hide stops at rank 3"),
        ({"Listen": 1}, "Listen is a racial skill"),
        (dict.fromkeys(("Hide", "Spot", "Swim", "Heal", "Climb", "Bluff"), 3), "3 points more than the 15"),
        ({"Hide": "two"}, "Enter a whole number"),
    ],
)
def test_an_illegal_purchase_is_refused_whole(table, ranks, reason):
    assert reason in words(table.spend(Craft=0, **ranks))
    assert table.ranks() == {}


def test_a_preview_works_out_the_totals_and_saves_nothing(table):
    preview = table.player.post(
        table.cast.url("d20:preview", table.cast.hero), table.rank_fields({"Hide": 2})
    )
    assert "+7 = DEX +2, Rank +2, Class skill +3" in words(preview)
    assert "13 points left" in words(preview)
    assert table.ranks() == {}


def test_saved_ranks_stay_spent_until_the_dm_allows_one_respec(table):
    table.spend(Hide=2)
    assert "stays unless the DM allows a respec" in words(table.spend(Hide=1))
    submit(table.dm, table.cast.url("d20:respec", table.cast.hero), allowed="on")
    assert "The DM allowed a respec" in table.news()
    table.spend(Swim=1)
    table.spend(Hide="", Spot=2)
    assert table.ranks() == {"Spot": 2, "Swim": 1}
    assert "stays unless the DM allows a respec" in words(table.spend(Spot=1))
    assert "Used the respec" in table.history()


def test_a_draft_and_the_dm_move_ranks_freely(table):
    draft = table.ranger("Draft", table.cast.player, draft=True)
    for client, character in ((table.player, draft), (table.dm, table.cast.hero)):
        table.spend(client, character, Hide=3)
        table.spend(client, character, Hide=1)
        assert table.ranks(character) == {"Hide": 1}
    assert "The DM changed Ilvane’s ranks" in table.news()


def test_two_tabs_neither_undo_each_other_nor_spend_a_point_twice(table):
    url = table.cast.url("d20:spend", table.cast.hero)
    old_tab = form_in(table.player.get(url), url)
    table.spend(Hide=3, Spot=3, Swim=3, Heal=3)
    too_much = table.player.post(url, old_tab | table.rank_fields({"Climb": 3, "Bluff": 1}))
    assert "1 point more" in words(too_much)
    table.player.post(url, old_tab | table.rank_fields({"Climb": 3}))
    assert table.sheet().build.left == 0


def test_a_level_brings_points_and_racial_ranks_follow(table):
    table.spend(Hide=3, Spot=3, Swim=3, Heal=3, Climb=3)
    submit(table.dm, table.cast.url("characters:level_up"))
    assert "Ilvane is now level 4. 5 skill points to spend." in table.news()
    assert table.sheet().standing(table.cast.skill("Listen")) == "Rank 4"
    assert table.ranks()["Hide"] == 3
    assert "5 skill points to spend" in words(table.dm.get(table.campaign.get_absolute_url()))


def test_expertise_and_specialties_go_into_the_history(table):
    table.choose(expertise=table.keys("Hide"), specialties=[table.row("specialties", "Nature").pk])
    table.choose(expertise=table.keys("Spot"))
    for line in ("Gave up Expertise in Hide", "Took Expertise in Spot", "Took the specialty Nature"):
        assert line in table.history()
    assert table.sheet().specialties == ["Nature"]


def test_expertise_needs_a_class_skill(table):
    assert "Expertise needs a class skill" in words(table.choose(expertise=table.keys("Bluff")))
    assert not table.sheet().build.expertise


def test_classes_races_and_specialties_of_any_number_of_sheets_take_one_query(
    table, django_assert_num_queries
):
    sheets = [table.sheet(), table.sheet(table.cast.friend), table.sheet(table.ranger("Twin"))]
    with django_assert_num_queries(1):
        D20Sheet.load_rest(sheets)
    assert [(sheet.points_per_level, len(sheet.class_skills)) for sheet in sheets] == [(5, 8), (0, 0), (5, 8)]


@pytest.mark.parametrize(
    "page", ["characters:sheet", "d20:spend", "d20:talents", "characters:edit", "d20:lists"]
)
def test_queries_do_not_grow_with_the_lists(table, page):
    url = table.cast.url(page, *[table.cast.hero] * (page != "d20:lists"))

    def queries():
        with CaptureQueriesContext(connection) as captured:
            table.dm.get(url)
        return len(captured)

    queries()
    few = queries()
    table.spend(Hide=3, Spot=1)
    for name in ("One", "Two"):
        skill = table.campaign.skills.create(name=name, ability="STR")
        table.campaign.races.create(name=name).skills.add(skill)
        table.campaign.classes.create(name=name, points_per_level=1).skills.add(skill)
        table.cast.hero.specialties.create(campaign=table.campaign, name=name)
    assert queries() == few


@pytest.mark.django_db
def test_the_demo_leaves_only_the_players_points_and_one_check_waiting():
    campaign = demo.build(account("dm"), account("player"))
    player = client_for(account("player"))
    table = words(player.get(campaign.get_absolute_url()))
    assert set(campaign.characters.filter(npc=False).values_list("level", flat=True)) == {4}
    assert "6 skill points to spend" in table
    assert not any(f"{left} skill points to spend" in table for left in (3, 4, 5))
    for seen in ("the DM calls for Listen", "Opposed check", "Group check"):
        assert seen in table
    assert "Reeve Corbin" not in table

"""Every change that could leave an illegal sheet is shown first, refunded and recorded."""

import pytest

from tests.cast import form_in, submit, words

FULL = {"Hide": 3, "Spot": 3, "Swim": 3, "Climb": 3, "Craft": 2, "Heal": 1}


@pytest.fixture
def table(table):
    table.spend(**FULL)
    table.choose(expertise=table.keys("Hide"), specialties=[table.row("specialties", "Nature").pk])
    return table


def test_lowering_a_level(table):
    shown = table.confirmed(table.dm, table.cast.url("characters:level", table.cast.hero), level=2)
    assert "Hide goes from rank 3 to 2 (no rank passes the level)" in shown
    assert "10 skill points instead of 15, with 0 to spend" in shown
    assert "Swim goes from rank 3 to 1" in shown
    assert table.ranks() == {"Hide": 2, "Spot": 2, "Swim": 1, "Climb": 2, "Craft": 2, "Heal": 1}
    assert "Swim Level lowered to 2 −2 Rank 1" in table.history()
    assert "Swim goes from rank 3 to 1" in table.news()


def test_lowering_a_drafts_level(table):
    draft = table.ranger("Draft", table.cast.player, draft=True)
    table.spend(character=draft, Hide=3)
    shown = table.confirmed(table.player, table.cast.url("characters:edit", draft), draft, level=1)
    assert "Hide goes from rank 3 to 1" in shown
    assert table.ranks(draft) == {"Hide": 1}


def test_a_new_level_and_a_new_class_are_judged_together(table):
    draft = table.ranger("Draft", table.cast.player, draft=True)
    ranks = dict.fromkeys(("Hide", "Spot", "Swim", "Climb", "Craft", "Heal"), 2)
    table.spend(character=draft, **ranks)
    rogue = table.row("classes", "Rogue").pk
    submit(table.player, table.cast.url("characters:edit", draft), level=2, character_class=rogue)
    assert (table.sheet(draft).build.points, table.ranks(draft)) == (12, ranks)


def test_changing_class(table):
    url = table.cast.url("characters:edit", table.cast.hero)
    shown = table.confirmed(table.dm, url, character_class=table.row("classes", "Fighter").pk)
    for line in ("Expertise in Hide ends", "Swim gains the class bonus", "9 skill points instead of 15"):
        assert line in shown
        assert line in table.history()
        assert line in table.news()
    assert "Class: Fighter" in table.news()
    assert table.sheet().build.spent == 9


def test_changing_race(table):
    url = table.cast.url("characters:edit", table.cast.hero)
    shown = table.confirmed(table.dm, url, race=table.row("races", "Dwarf").pk)
    assert "Craft is now free, which gives back 2 points" in shown
    assert "Listen goes from rank 3 to 0" in shown
    assert table.sheet().waiting == "2 skill points to spend"


def test_a_player_cannot_change_an_accepted_class_or_race(table):
    before = table.sheet().build
    origins = {"character_class": table.row("classes", "Rogue").pk, "race": table.row("races", "Dwarf").pk}
    submit(table.player, table.cast.url("characters:edit", table.cast.hero), level=9, **origins)
    assert table.sheet().build == before


def test_editing_a_class_reaches_everyone_who_has_it(table):
    npc = table.ranger("Poacher", npc=True)
    table.spend(table.dm, npc, Hide=3, Spot=3)
    url = table.cast.url("d20:class", table.row("classes", "Ranger"))
    shown = table.confirmed(table.dm, url, points_per_level=1, skills=table.keys("Spot"))
    assert "Poacher: 3 skill points instead of 15, with 0 to spend. Hide goes from rank 3 to 1." in shown
    assert table.ranks(npc) == {"Hide": 1, "Spot": 2}
    assert table.sheet().build.spent == 3
    assert "The DM changed the class Ranger" in table.news()
    assert "Poacher" not in table.news() + table.history()


def test_editing_a_race(table):
    url = table.cast.url("d20:race", table.row("races", "Elf"))
    assert "gives back 3 points" in table.confirmed(table.dm, url, skills=table.keys("Listen", "Spot"))
    assert "Spot" not in table.ranks()


def test_a_confirmation_covers_only_what_was_shown(table):
    url = table.cast.url("d20:race", table.row("races", "Elf"))
    warning = submit(table.dm, url, skills=table.keys("Spot"))
    table.ranger("Newcomer")
    assert "Newcomer: " in words(table.dm.post(url, form_in(warning, url)))
    assert table.ranks() == FULL


def test_a_retired_skill_is_refunded_and_comes_back_at_rank_0(table):
    url = table.cast.url("characters:retire_skill", table.cast.skill("Hide"))
    assert "Hide goes from rank 3 to 0 (the skill is retired)" in table.confirmed(table.dm, url, retired="on")
    table.spend(Bluff=3)
    submit(table.dm, url, retired="false")
    build = table.sheet().build
    assert "Hide" in build.skills.values()
    assert (build.left, build.expertise) == (0, frozenset())


def test_a_racial_skill_that_comes_back_has_its_rank_again(table):
    url = table.cast.url("characters:retire_skill", table.cast.skill("Listen"))
    table.confirmed(table.dm, url, retired="on")
    assert "Listen goes from rank 0 to 3" in table.confirmed(table.dm, url, retired="false")


def test_a_retired_specialty_leaves_the_sheet_until_it_comes_back(table):
    url = table.cast.url("d20:retire_specialty", table.row("specialties", "Nature"))
    assert "Loses the specialty Nature" in table.confirmed(table.dm, url, retired="on")
    table.choose(specialties=[table.row("specialties", "Arcana").pk])
    assert table.sheet().specialties == ["Arcana"]
    table.confirmed(table.dm, url, retired="false")
    assert table.sheet().specialties == ["Arcana", "Nature"]


@pytest.mark.parametrize(("noun", "kind", "name"), [("class", "classes", "Ranger"), ("race", "races", "Elf")])
def test_a_retired_class_or_race_stays_with_those_who_have_it(table, noun, kind, name):
    cast, before = table.cast, table.sheet().build
    url = cast.url(f"d20:retire_{noun}", table.row(kind, name))
    assert "These keep it: Ilvane" in table.confirmed(table.dm, url, retired="on")
    assert submit(table.dm, cast.url("characters:edit", cast.hero), name="Ilva").status_code == 302
    assert table.sheet().build == before
    assert f"{name}:" not in words(table.player.get(cast.url("characters:new")))


@pytest.mark.parametrize(
    ("noun", "fields"), [("class", {"points_per_level": 0}), ("race", {}), ("specialty", {})]
)
def test_the_dm_adds_to_a_list_but_no_name_twice(table, noun, fields):
    url = table.cast.url(f"d20:new_{noun}")
    assert submit(table.dm, url, name="Fen", **fields).status_code == 302
    assert f"There is already a {noun} called Fen" in words(submit(table.dm, url, name=" FEN", **fields))

from characters import ledger
from characters.models import Character
from tests.cast import client_for, form_in, submit, words


def set_level(cast, level):
    return submit(client_for(cast.dm), cast.url("characters:level", cast.hero), level=level)


def boost(cast, level, skill, core="Shadow"):
    choice = f"{cast.campaign.core_levels.get(name=core).pk}:{cast.skill(skill).pk if skill else ''}"
    return submit(client_for(cast.player), cast.url("characters:boost", cast.hero, level), choice=choice)


def grant(cast, skill, **fields):
    fields = {"skill": cast.skill(skill).pk, "reason": "A feat"} | fields
    return submit(client_for(cast.dm), cast.url("characters:grant", cast.hero), **fields)


def test_the_starting_core_levels_cover_every_skill(cast):
    covered = {skill for core in cast.campaign.core_levels.all() for skill in core.skills.all()}
    assert len(covered) == cast.campaign.skills.count() == 26


def test_a_boost_keeps_the_cap_of_the_level_that_earned_it(cast):
    grant(cast, "Stealth")
    set_level(cast, 10)
    assert "capped at Novice" in words(boost(cast, 5, "Stealth"))
    boost(cast, 10, "Stealth")
    boost(cast, 5, "Thievery")
    assert (cast.tier(cast.hero, "Stealth"), cast.tier(cast.hero, "Thievery")) == (2, 1)


def test_a_core_level_is_taken_once_and_only_when_reached(cast):
    assert "no core level waiting" in words(boost(cast, 5, "Stealth"))
    set_level(cast, 9)
    assert "Core level to choose" in words(client_for(cast.player).get(cast.hero.get_absolute_url()))
    boost(cast, 5, None)
    assert "no core level waiting" in words(boost(cast, 5, "Stealth"))
    assert cast.tier(cast.hero, "Stealth") == 0


def test_a_boost_raises_only_a_skill_of_that_core_level(cast):
    set_level(cast, 5)
    assert boost(cast, 5, "Medicine").status_code == 200
    assert not cast.hero.core_levels.exists()


def test_lowering_a_level_first_shows_what_is_taken_back(cast):
    set_level(cast, 10)
    boost(cast, 5, "Stealth")
    boost(cast, 10, "Stealth")

    warning = set_level(cast, 4)
    assert "Stealth goes from Adept to Novice" in words(warning)
    assert "Stealth goes from Novice to Untrained" in words(warning)
    assert Character.objects.get(pk=cast.hero.pk).level == 10

    url = cast.url("characters:level", cast.hero)
    client_for(cast.dm).post(url, form_in(warning, url))
    assert (Character.objects.get(pk=cast.hero.pk).level, cast.tier(cast.hero, "Stealth")) == (4, 0)
    assert not cast.hero.core_levels.exists()


def test_nothing_changes_a_tier_that_a_training_holds(cast):
    set_level(cast, 10)
    boost(cast, 5, "Stealth")
    ledger.hold_tier(cast.hero, cast.skill("Stealth"), held=True)
    for response in (boost(cast, 10, "Stealth"), grant(cast, "Stealth"), set_level(cast, 1)):
        assert "is training Stealth" in words(response)
    assert (cast.tier(cast.hero, "Stealth"), cast.hero.core_levels.count()) == (1, 1)


def test_a_grant_needs_a_reason_and_may_correct_downwards(cast):
    assert "Give a reason" in words(grant(cast, "Stealth", reason=""))
    grant(cast, "Stealth", tier="5")
    assert "no further" in words(grant(cast, "Stealth"))
    grant(cast, "Stealth", tier="2", reason="A slip of the thumb")
    change = cast.hero.changes.latest("id")
    assert (change.amount, change.balance, change.reason) == (-3, 2, "A slip of the thumb")


def test_a_drafts_core_levels_count_as_taken_unless_one_is_still_owed(cast):
    player = client_for(cast.player)
    submit(player, cast.url("characters:new"), name="Ila", level="16")
    ila = Character.objects.get(name="Ila")

    def taken():
        return list(ila.core_levels.values_list("level", flat=True))

    assert taken() == [5, 10, 15]
    submit(player, cast.url("characters:edit", ila), still_owed="1")
    assert taken() == [5, 10]
    submit(player, cast.url("characters:edit", ila), level="21")
    assert taken() == [5, 10, 15]


def test_the_dm_adds_edits_and_retires_core_levels(cast):
    dm = client_for(cast.dm)
    assert "already a core level called Shadow" in words(
        submit(dm, cast.url("characters:new_core_level"), name=" SHADOW", skills=[cast.skill("Stealth").pk])
    )
    submit(dm, cast.url("characters:new_core_level"), name="Healer", skills=[cast.skill("Stealth").pk])
    healer = cast.campaign.core_levels.get(name="Healer")
    submit(dm, cast.url("characters:core_level", healer), skills=[cast.skill("Medicine").pk])
    set_level(cast, 5)
    boost(cast, 5, "Medicine", core="Healer")
    assert cast.tier(cast.hero, "Medicine") == 1

    submit(
        dm,
        cast.url("characters:retire_core_level", cast.campaign.core_levels.get(name="Envoy")),
        retired="on",
    )
    assert "No core level can raise Business, Carousing" in words(dm.get(cast.url("characters:core_levels")))


def test_a_renamed_and_retired_skill_leaves_the_sheet_but_not_the_history(cast):
    grant(cast, "Stealth")
    dm, stealth = client_for(cast.dm), cast.skill("Stealth")
    submit(dm, cast.url("characters:skill", stealth), name="Skulking")
    assert "Skulking AGI" in words(dm.get(cast.hero.get_absolute_url()))
    submit(dm, cast.url("characters:retire_skill", stealth), retired="on")
    assert "Skulking" not in words(dm.get(cast.hero.get_absolute_url()))
    assert "Stealth A feat" in words(dm.get(cast.url("characters:timeline", cast.hero)))


def test_editing_a_draft_leaves_the_core_levels_that_it_came_with(cast):
    draft = cast.character("Ila", cast.player, draft=True, level=10)
    draft.core_levels.create(level=10, name="Shadow", boosted=cast.skill("Stealth"))
    submit(client_for(cast.player), cast.url("characters:edit", draft), description="Tall")
    assert list(draft.core_levels.values_list("level", "name")) == [(10, "Shadow")]


def test_a_draft_gets_the_tier_that_was_chosen_even_as_its_boost_is_taken_back(cast):
    draft, stealth = (
        cast.character("Ila", cast.player, draft=True, level=5, tiers={"Stealth": 1}),
        cast.skill("Stealth"),
    )
    draft.core_levels.create(level=5, name="Shadow", boosted=stealth)
    submit(
        client_for(cast.player), cast.url("characters:edit", draft), level="1", **{f"tier_{stealth.pk}": "4"}
    )
    assert cast.tier(draft, "Stealth") == 4

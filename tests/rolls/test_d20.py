import pytest

from campaign.models import Campaign
from tests.cast import client_for, submit, words
from tests.rolls.table import answer, call, log, modifiers, preview, roll, rule, send

SNEAK = "Move Silently"


@pytest.fixture
def cast(d20_cast):
    return d20_cast


def learn(cast, name):
    cast.hero.specialties.add(cast.campaign.specialties.create(name=name))


def test_a_negative_modifier_prints_one_minus_sign_and_the_odds_are_exact(cast):
    text = words(preview(cast, SNEAK, dc="10", **modifiers(("-5", "Gravel", "", ""))))
    assert "Roll d20 −2" in text
    assert "45% to succeed" in text
    assert "20% to succeed" in words(preview(cast, SNEAK, dc="15", disadvantage="on"))


def test_taking_20_says_how_long_it_takes(cast):
    entry = roll(cast, "Open Lock", mode="take_20", duration="30 seconds")
    assert (entry.result.total, entry.note) == (23, "Takes 10 minutes.")


def test_10_and_20_are_taken_only_where_allowed(cast):
    assert "never take 20" in words(send(cast, SNEAK, mode="take_20"))
    entry = call(cast, "Open Lock", dc="13", allow_10="on")
    assert "has not allowed taking 20" in words(answer(cast, entry, cast.hero, mode="take_20"))
    answer(cast, entry, cast.hero, mode="take_10")
    assert entry.parts.get(character=cast.hero).degree == "success"


def test_lore_needs_a_specialty_and_a_tenuous_fit_keeps_the_lower_die(cast):
    assert "needs a specialty" in words(send(cast, "Lore"))
    refused = submit(client_for(cast.dm), cast.url("rolls:call"), skill=cast.skill("Lore").pk)
    assert "needs a specialty" in words(refused)
    assert not cast.campaign.entries.exists()

    learn(cast, "Salt trade")
    assert "Select a valid choice" in words(send(cast, "Lore", specialty="Dragons"))
    entry = roll(cast, "Lore", specialty="Salt trade", tenuous="on", faces="17 4")
    assert (entry.subject, entry.result.total) == ("Lore (Salt trade)", 4)


def test_a_specialty_lost_after_the_call_is_explained_wherever_it_is_answered(cast):
    learn(cast, "Salt trade")
    entry = call(cast, "Lore", characters=[cast.hero.pk])
    cast.hero.specialties.clear()
    assert "needs a specialty" in words(client_for(cast.player).get(cast.url("table")))
    assert "needs a specialty" in words(answer(cast, entry, cast.hero))
    assert "Select a valid choice" in words(answer(cast, entry, cast.hero, specialty="Salt trade"))


def test_passive_scores_are_tried_against_a_dc_and_nothing_is_written(cast):
    revision = Campaign.objects.get(pk=cast.campaign.pk).revision
    text = words(client_for(cast.dm).get(cast.url("rolls:passive"), {"dc": "13"}))
    assert "Move Silently 13 ✓passes 10 ✕fails" in text
    assert "Lore No specialty No specialty" in text
    assert Campaign.objects.get(pk=cast.campaign.pk).revision == revision


def test_the_best_leads_helpers_roll_first_and_each_who_makes_10_adds_2(cast):
    third = cast.character("Ila", cast.other)
    entry = call(cast, SNEAK, dc="15", led="on")
    assert "The group succeeds 56%" in words(client_for(cast.other).get(cast.url("table")))
    assert "Helpers roll first" in words(answer(cast, entry, cast.hero))
    answer(cast, entry, cast.friend, faces="10")
    answer(cast, entry, third, faces="9")
    answer(cast, entry, cast.hero, faces="10")
    assert entry.parts.get(leads=True).result.total == 15
    assert "Group check · Move Silently Success" in log(cast)
    assert "leader’s roll void first" in words(
        rule(cast, "void", entry.parts.get(character=third), reason="No")
    )


@pytest.mark.parametrize(
    ("skill", "fields", "message"),
    [
        ("Listen", lambda cast: {}, "Pick one to lead"),
        (SNEAK, lambda cast: {"leader": cast.friend.pk}, "highest modifier, +3, must lead"),
        (SNEAK, lambda cast: {"most_helpers": "0"}, "allows 0 helpers"),
    ],
)
def test_a_group_that_breaks_the_rules_is_refused(cast, skill, fields, message):
    form = {"skill": cast.skill(skill).pk, "led": "on", **fields(cast)}
    assert message in words(submit(client_for(cast.dm), cast.url("rolls:call"), **form))
    assert not cast.campaign.entries.exists()


def test_passing_time_moves_the_date(cast):
    submit(client_for(cast.dm), cast.url("advance_date"), days="10")
    assert "10 days passed. It is day 11." in log(cast)

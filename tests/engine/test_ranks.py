from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.engine import Bonus, D20Check
from campaign.engine.ranks import Build, Grounding, Spending, shifts

CLIMB, HIDE, LISTEN, SWIM = 1, 2, 3, 4
SKILLS = {CLIMB: "Climb", HIDE: "Hide", LISTEN: "Listen", SWIM: "Swim"}
ELF = Build(3, 2, SKILLS, frozenset({HIDE}), frozenset({LISTEN}), {HIDE: 2})


@pytest.mark.parametrize(
    ("training", "total"),
    [
        (Grounding(3, 0, class_skill=True), 2),
        (Grounding(3, 1, class_skill=True), 6),
        (Grounding(3, 3, class_skill=True, expertise=True), 11),
        (Grounding(3, racial=True), 5),
        (Grounding(3, 0, class_skill=True, expertise=True), 2),
        (Grounding(3, 1, expertise=True), 3),
        (Grounding(3, racial=True, class_skill=True), 8),
    ],
)
def test_the_worked_numbers_at_level_3_with_an_ability_of_2(training, total):
    assert D20Check((Bonus("Ability", 2), *training.bonuses)).modifier == total


def test_points_are_those_of_the_class_times_the_level():
    assert (ELF.points, ELF.spent, ELF.left) == (6, 2, 4)


@pytest.mark.parametrize(
    ("wanted", "reason"),
    [
        ({CLIMB: 4}, "Climb stops at rank 3"),
        ({LISTEN: 1}, "Listen is a racial skill"),
        ({CLIMB: 3, SWIM: 2}, "1 point more than the 6"),
        ({HIDE: 1}, "Rank 2 in Hide is saved"),
        ({CLIMB: -1}, "below rank 0"),
        ({99: 1}, "no longer in use"),
    ],
)
def test_spending_is_stopped_with_the_reason(wanted, reason):
    assert reason in Spending(ELF, wanted, may_lower=False).obstacle


def test_a_respec_frees_the_points_of_saved_ranks():
    assert Spending(ELF, {HIDE: 0, CLIMB: 3, SWIM: 3}, may_lower=True).obstacle == ""


def test_with_no_points_left_a_rank_can_only_go_back_to_what_is_saved():
    spending = Spending(ELF, {HIDE: 3, CLIMB: 3}, may_lower=False)
    assert (spending.floor(HIDE).rank, spending.ceiling(SWIM).rank) == (2, 0)
    assert spending.ceiling(SWIM).reason.startswith("No points are left")


def test_missing_points_come_off_the_highest_ranks_and_class_skills_last():
    full = replace(ELF, bought={CLIMB: 2, HIDE: 3, SWIM: 1})
    assert replace(full, points_per_level=1).made_legal().bought == {CLIMB: 1, HIDE: 1, SWIM: 1}
    assert replace(full, level=2).made_legal().bought == {CLIMB: 1, HIDE: 2, SWIM: 1}


def test_a_skill_that_becomes_racial_gives_its_points_back():
    assert [shift.words for shift in shifts(ELF, replace(ELF, racial_skills=frozenset({HIDE})))] == [
        "6 skill points, with 6 to spend",
        "Hide goes from rank 2 to 3 (a racial skill follows the level)",
        "Hide is now free, which gives back 2 points",
        "Listen goes from rank 3 to 0 (it is no longer a racial skill)",
    ]


keys = st.sampled_from(list(SKILLS))
builds = st.builds(
    Build,
    st.integers(1, 6),
    st.integers(0, 4),
    st.sets(keys).map(lambda kept: {key: SKILLS[key] for key in kept}),
    st.frozensets(keys),
    st.frozensets(keys),
    st.dictionaries(keys, st.integers(1, 8)),
    st.frozensets(keys),
)


@settings(derandomize=True, deadline=None)
@given(builds)
def test_any_sheet_is_made_legal_by_taking_no_more_than_it_must(build):
    legal = build.made_legal()
    payable = build.skills.keys() - build.racial_skills
    assert legal.bought.keys() <= payable
    assert all(rank <= min(build.level, build.bought[skill]) for skill, rank in legal.bought.items())
    assert legal.spent == min(
        build.points, sum(min(build.level, build.bought.get(key, 0)) for key in payable)
    )
    assert legal.expertise == build.expertise & build.class_skills & build.skills.keys()
    assert shifts(legal, legal) == []


@settings(derandomize=True, deadline=None)
@given(builds.map(Build.made_legal), st.booleans())
def test_the_stops_allow_exactly_what_can_be_saved(build, may_lower):
    untouched = Spending(build, {}, may_lower)
    for skill in build.skills:
        allowed = [rank for rank in range(-1, 9) if not Spending(build, {skill: rank}, may_lower).obstacle]
        assert allowed == list(range(untouched.floor(skill).rank, untouched.ceiling(skill).rank + 1))

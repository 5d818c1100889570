import random

import pytest

from campaign.engine import Refused, Tier
from campaign.engine.settlements import SIZES
from campaign.engine.suggestions import suggest
from campaign.engine.teaching import (
    Rank,
    Teacher,
    Venue,
    asking_price,
    cap_obstacle,
    first_obstacle,
    highest_taught,
    teacher_findings,
)

SKILLS = [
    "Athletics",
    "Business",
    "Deception",
    "Escape",
    "Medicine",
    "Stealth",
    "Survival",
    "Thievery",
    "Lore",
]
HAMLET = Venue("Fenwick", 300)


@pytest.mark.parametrize(
    ("population", "tier"),
    [
        (19, 0),
        (20, 1),
        (80, 1),
        (81, 2),
        (900, 2),
        (901, 3),
        (5_000, 3),
        (5_001, 4),
        (25_000, 4),
        (25_001, 5),
    ],
)
def test_a_settlement_limits_even_a_grandmaster(population, tier):
    assert highest_taught(Teacher("Quill", Rank.GRANDMASTER, Venue("Here", population))) == tier


@pytest.mark.parametrize("rank", Rank)
def test_travelling_or_being_exceptional_lifts_the_limit_but_never_the_rank(rank):
    assert highest_taught(Teacher("Guide", rank)) == rank - 1
    assert highest_taught(Teacher("Hermit", rank, Venue("Cave", 1), exceptional=True)) == rank - 1


@pytest.mark.parametrize(
    ("teacher", "reason"),
    [
        (
            Teacher("Pell", Rank.MASTER, HAMLET),
            "Fenwick is a Hamlet and teaches up to Adept. Expert needs a Small Town or larger, such as Ash.",
        ),
        (
            Teacher("Pell", Rank.EXPERT),
            "Pell is an Expert of Stealth and teaches up to Adept. Expert needs a Master.",
        ),
        (Teacher("Pell", None), "Pell does not teach Stealth."),
        (Teacher("Pell", Rank.MASTER, unwilling=True), "Pell is unwilling to teach."),
        (Teacher("Pell", Rank.MASTER, retired=True), "Pell no longer teaches."),
        (Teacher("Pell", Rank.MASTER, Venue("Ash", 9_000, True), True), "Nobody teaches in Ash any more."),
    ],
)
def test_a_refusal_names_the_rule_and_the_way_out(teacher, reason):
    assert first_obstacle(teacher_findings(teacher, "Stealth", Tier.EXPERT, "Ash")) == reason


def test_the_cap_binds_training_only_by_house_rule():
    assert not cap_obstacle("Wren", 3, Tier.EXPERT, cap_binds=False)
    assert not cap_obstacle("Wren", 20, Tier.EXPERT, cap_binds=True)
    assert "Expert needs level 20" in cap_obstacle("Wren", 19, Tier.EXPERT, cap_binds=True)


def test_a_trainers_price_is_in_whole_hundredths():
    assert [asking_price(250_00, 120), asking_price(5, 50), asking_price(None, 50)] == [300_00, 3, None]


@pytest.mark.parametrize("size", SIZES[1:], ids=lambda size: size.name)
def test_suggested_trainers_fit_their_row_of_the_table(size):
    source = random.Random(7)
    draws = [suggest(size, SKILLS, lambda sides: source.randint(1, sides)) for _ in range(100)]

    for people in draws:
        assert max(person.rank for person in people) == size.highest_tier + 1
        assert {"Survival", "Medicine"} & {person.skill for person in people}
        assert (
            len({person.name for person in people}) == len({person.skill for person in people}) == len(people)
        )
    if size.name == "Thorp":
        assert {len(people) for people in draws} == {2, 3, 4}


def test_suggestions_make_do_with_the_skills_that_the_campaign_has():
    assert [person.skill for person in suggest(SIZES[-1], ["Sailing"], lambda sides: sides)] == ["Sailing"]
    with pytest.raises(Refused, match="No specialists"):
        suggest(SIZES[0], SKILLS, lambda sides: 1)

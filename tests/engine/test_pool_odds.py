"""The engine's odds and placing, against trying everything."""

import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product
from math import factorial, prod

import pytest

from benchmarks.icepool_odds import icepool_odds
from campaign.engine import (
    Degree,
    ModifiedFaces,
    Modifier,
    ModifierType,
    Penalties,
    PoolCheck,
    PoolRules,
    Refused,
    opposed_odds,
    success_chance,
)


def chances(nets):
    return {net: Fraction(weight, nets.denominator) for net, weight in nets}


def random_check(seed, most_dice, **fixed):
    chance = random.Random(seed)
    amounts = [-9, -4, -3, -2, -1, 1, 1, 2, 2, 3, 4, 5, 7, 12]
    kinds = chance.sample(list(ModifierType), chance.choice([0, 1, 2, 2, 3, 3, 4, 4]))
    dice = chance.randint(1, most_dice)
    summed = chance.choice([-2, 0, dice] if dice < 10 else [10, 11, 13])
    modifiers = [
        *(Modifier(chance.choice(amounts), "one_die", kind) for kind in kinds),
        Modifier(chance.choice([-5, -2, -1, 0, 0, 0, 0, 1, 3]), "sweep"),
        Modifier(summed - 1),
        Modifier(dice - min(max(summed, 1), 10), beyond_cap=True),
    ]
    options = {
        "dc": chance.randint(1, 4),
        "no_fumbles": chance.random() < 0.2,
        "target": chance.choice([2, 4, 6, 7, 8, 8, 8, 9, 10]),
        "rules": PoolRules(
            chance.choice(list(ModifiedFaces)), chance.choice(list(Penalties)), chance.randint(1, 4)
        ),
    }
    return PoolCheck(0, 1, modifiers=tuple(modifiers), **options | fixed)


def every_roll(dice):
    """Each set of faces, highest first, with the number of orders it can fall in."""
    for faces in combinations_with_replacement(range(10, 0, -1), dice):
        yield faces, factorial(dice) // prod(map(factorial, Counter(faces).values()))


@cache
def every_placement(check):
    """What each die can carry, the die with the highest face first."""
    stacks = check.pool.stacks
    forced = check.rules.penalties == "highest"
    choices = [[0] if forced and stack < 0 else range(check.dice) for stack in stacks]
    return {
        tuple(
            sum(stack for stack, at in zip(stacks, places, strict=True) if at == die)
            for die in range(check.dice)
        )
        for places in product(*choices)
    }


def best_net(check, faces):
    worth = check.scoring.worth
    return max(sum(map(worth, faces, loads)) for loads in every_placement(check))


@pytest.mark.parametrize("seed", range(120))
def test_odds_equal_plain_enumeration(seed):
    check = random_check(seed, most_dice=4 if seed % 4 == 0 else 3)
    nets = Counter()
    for faces, orders in every_roll(check.dice):
        nets[best_net(check, faces)] += Fraction(orders, 10**check.dice)

    assert chances(check.distribution()) == nets
    assert check.odds() == {
        degree: sum(chance for net, chance in nets.items() if check.rules.degree(net, check.dc) is degree)
        for degree in Degree
    }


def test_two_penalties_spread_over_two_tens_can_cost_nothing():
    penalties = (Modifier(-2, "one_die", "item"), Modifier(-2, "one_die", "status"))

    assert chances(PoolCheck(1, 1, modifiers=penalties).distribution())[4] == Fraction(1, 100)


@pytest.mark.parametrize("seed", range(30))
def test_odds_with_ten_again_equal_following_every_chain(seed):
    check = random_check(seed, most_dice=3, ten_again=True)
    worth = check.scoring.again_worth

    @cache
    def reaches(needed, owed):
        if needed <= 0:
            return Fraction(1)
        if not owed or not worth(10):
            return Fraction(0)
        return sum(reaches(needed - worth(face), owed - (face < 10)) for face in range(1, 11)) / 10

    rolls = [(best_net(check, faces), faces.count(10), orders) for faces, orders in every_roll(check.dice)]

    assert check.with_dc(None).forecast().by_dc == {
        dc: sum(orders * reaches(dc - net, tens) for net, tens, orders in rolls) / 10**check.dice
        for dc in range(1, 11)
    }


@pytest.mark.parametrize("seed", range(20))
def test_odds_of_larger_pools_equal_icepool(seed):
    check = random_check(seed, most_dice=12, ten_again=seed % 4 == 0)

    assert check.odds() == icepool_odds(check, check.dc)


@pytest.mark.parametrize("seed", range(60))
def test_a_roll_places_every_stack_and_places_them_at_their_best(seed):
    check = random_check(seed, most_dice=5)
    chance = random.Random(seed)
    for _ in range(5):
        result = check.roll(lambda sides: chance.randint(1, sides))

        assert result.total == best_net(check, sorted(result.faces, reverse=True))
        assert sorted(stack for die in result.dice for stack in die.stacks) == sorted(check.pool.stacks)


@pytest.mark.parametrize("modified_faces", ModifiedFaces)
def test_adding_to_a_die_never_makes_it_worse(modified_faces):
    for target, no_fumbles, face in product(range(2, 11), [False, True], range(1, 11)):
        check = PoolCheck(1, 1, target=target, no_fumbles=no_fumbles, rules=PoolRules(modified_faces))
        worths = [check.scoring.worth(face, placed) for placed in range(-12, 13)]

        assert worths == sorted(worths)


@pytest.mark.parametrize("seed", range(40))
def test_the_forecast_equals_the_odds_of_each_check_it_speaks_of(seed):
    check = random_check(seed, most_dice=22, ten_again=seed % 3 == 0)
    helped = {
        "One more die": replace(check, modifiers=(*check.modifiers, Modifier(1))),
        "A reroll": replace(check, rerolls=1),
    }

    forecast = check.forecast()

    assert forecast.degrees == check.odds()
    assert {gain.label: gain.chance for gain in forecast.gains} == {
        label: success_chance(larger.odds()) for label, larger in helped.items()
    }


def test_with_no_dc_the_forecast_gives_each_dc_and_the_gains_at_the_most_even():
    check = PoolCheck(5, 2)

    forecast = check.forecast()

    assert (forecast.degrees, forecast.success) == ({}, None)
    assert forecast.by_dc == {dc: success_chance(check.with_dc(dc).odds()) for dc in range(1, 11)}
    assert [gain.dc for gain in forecast.gains] == [3, 3]  # 41%, where DC 2 is 60%.
    with pytest.raises(Refused, match="Set a DC"):
        check.odds()


def test_the_forecast_offers_no_reroll_that_would_pass_the_limit_on_dice():
    assert [gain.label for gain in PoolCheck(9, 2, 3, rerolls=5).forecast().gains] == ["One more die"]


def test_a_pass_with_no_roll_is_certain():
    assert PoolCheck(0, 3, 1).forecast().degrees[Degree.SUCCESS] == 1
    assert PoolCheck(0, 3, 1, force_roll=True).forecast().success < 1


def test_the_forecast_is_left_out_when_it_needs_more_steps_than_allowed():
    stacks = [
        Modifier(amount, "one_die", kind) for amount, kind in zip([-9, 4, 2, 9], ModifierType, strict=True)
    ]
    check = PoolCheck(
        17, 2, 5, tuple(stacks), 4, ten_again=True, target=9, rules=PoolRules("final", "highest")
    )

    assert check.forecast(steps=1_000) is None
    assert check.forecast().degrees == check.odds()


def test_opposed_odds_equal_plain_enumeration():
    ours, theirs = PoolCheck(1, 1), PoolCheck(0, 0)
    margins = [
        ours.resolve([first, second]).total - theirs.resolve([third]).total
        for first, second, third in product(range(1, 11), repeat=3)
    ]

    odds = opposed_odds(ours, theirs)

    assert odds.win == Fraction(sum(margin > 0 for margin in margins), 1000)
    assert odds.tie == Fraction(margins.count(0), 1000)
    assert odds.lose == Fraction(sum(margin < 0 for margin in margins), 1000)


def test_opposed_odds_are_exact_when_one_side_has_ten_again():
    odds = opposed_odds(PoolCheck(0, 1, ten_again=True), PoolCheck(0, 1))

    # Without 10 Again a die ties 42 times in 100. A 10 against a 10 now wins 3 times in 10.
    assert (odds.tie, odds.lose) == (Fraction(417, 1000), Fraction(29, 100))


def test_the_endless_tail_of_the_strongest_pool_is_too_thin_to_matter():
    strongest = PoolCheck(
        9, 1, modifiers=(Modifier(20, "sweep"),), rerolls=5, ten_again=True, rules=PoolRules("final")
    )

    assert 0 < strongest.distribution().at_least(80) ** 2 < Fraction(1, 10**28)

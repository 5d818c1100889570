"""Group checks: each for themselves, or a d20 leader with helpers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import prod
from typing import TypeVar

from campaign.engine.checks import Check, Result, require_dc, success_chance
from campaign.engine.d20 import Bonus, D20Check
from campaign.engine.errors import Refused
from campaign.engine.words import count, signed

HELP_DC = 10
HELP_BONUS = 2
MAX_HELPERS = 50

Member = TypeVar("Member")


def all_succeed_chance(checks: Iterable[Check]) -> Fraction:
    return prod((success_chance(check.odds()) for check in checks), start=Fraction(1))


def possible_leaders(checks: Mapping[Member, D20Check]) -> list[Member]:
    """Those with the highest total modifier."""
    if not checks:
        raise Refused("A group check needs at least one character.", "characters")
    highest = max(check.modifier for check in checks.values())
    return [member for member, check in checks.items() if check.modifier == highest]


def choose_leader(checks: Mapping[Member, D20Check], pick: Member | None = None) -> Member:
    """`pick` is the DM's choice, which is needed only among equals."""
    leaders = possible_leaders(checks)
    highest = checks[leaders[0]].label
    if pick is None:
        if len(leaders) > 1:
            raise Refused(
                f"{len(leaders)} characters share the highest modifier, {highest}. Pick one to lead.",
                "leader",
            )
        return leaders[0]
    if pick not in leaders:
        raise Refused(f"The character with the highest modifier, {highest}, must lead.", "leader")
    return pick


def require_helpers(helpers: int, limit: int | None = None) -> None:
    """`limit` is the DM's, if they set one."""
    most = MAX_HELPERS if limit is None else min(limit, MAX_HELPERS)
    if helpers > most:
        raise Refused(
            f"This check allows {count(most, 'helper')} and has {helpers}. Leave out {helpers - most}.",
            "helpers",
        )


def helper_check(check: D20Check) -> D20Check:
    return check.with_dc(HELP_DC)


def leader_check(leader: D20Check, helper_results: Iterable[Result]) -> D20Check:
    """The leader's check once the helpers have rolled theirs."""
    helped = sum(1 for result in helper_results if result.degree and result.degree.passed)
    if not helped:
        return leader
    bonus = Bonus(f"{count(helped, 'helper')} at {signed(HELP_BONUS)}", helped * HELP_BONUS)
    return replace(leader, bonuses=(*leader.bonuses, bonus))


def led_group_chance(leader: D20Check, helpers: Sequence[D20Check]) -> Fraction:
    """The chance that the leader passes, before any helper has rolled."""
    dc = require_dc(leader.dc)
    require_helpers(len(helpers))
    by_helped = [Fraction(1)]
    for helper in helpers:
        helps = helper_check(helper).chance
        pairs = zip([*by_helped, Fraction(0)], [Fraction(0), *by_helped], strict=True)
        by_helped = [as_many * (1 - helps) + one_fewer * helps for as_many, one_fewer in pairs]
    totals = leader.distribution()
    chances = (chance * totals.at_least(dc - helped * HELP_BONUS) for helped, chance in enumerate(by_helped))
    return sum(chances, Fraction(0))

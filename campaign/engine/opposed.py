"""Two checks against each other: the higher total wins."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from campaign.engine.checks import Check, Result
from campaign.engine.distribution import Distribution
from campaign.engine.errors import Refused


class Winner(StrEnum):
    FIRST = "first"
    SECOND = "second"
    TIE = "tie"


@dataclass(frozen=True)
class OpposedOdds:
    """As the first side sees them."""

    win: Fraction
    tie: Fraction
    lose: Fraction


def opposed_winner(first: Result, second: Result) -> Winner:
    if first.total is None or second.total is None:
        raise Refused("An opposed check compares totals, so both sides must roll.")
    if first.total == second.total:
        return Winner.TIE
    return Winner.FIRST if first.total > second.total else Winner.SECOND


def _totals(side: Check | Result) -> Distribution:
    return Distribution(side.total or 0, (1,), 1) if isinstance(side, Result) else side.distribution()


def opposed_odds(first: Check | Result, second: Check | Result) -> OpposedOdds:
    """A side that has rolled is given by its result. Exact, unless both sides have 10 Again.

    Then the rolls in which both reach 80 successes count as ties: a chance below one in 10^28.
    """
    ours, theirs = _totals(first), _totals(second)
    everything = ours.denominator * theirs.denominator
    losses = sum(weight * theirs.weight_from(total + 1) for total, weight in ours)
    wins = sum(weight * ours.weight_from(total + 1) for total, weight in theirs)
    return OpposedOdds(
        win=Fraction(wins, everything),
        tie=Fraction(everything - wins - losses, everything),
        lose=Fraction(losses, everything),
    )

"""A pool's odds by icepool, to serve as a yardstick.

It is given the same head start as the engine: faces that score alike are one outcome, the placing of
stacks is memoised within a call, and pools that need no placing are plain sums.
"""

import sys
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import Any

import icepool

from campaign.engine import Degree, Odds, PoolCheck
from campaign.engine.placement import split_stacks

Worths = tuple[int, ...]  # For each subset of the stacks, a die's worth or the best gain so far.
Face = tuple[
    int, bool, Worths, Worths
]  # Rank, whether it goes again, worths with a forced penalty and without.
State = tuple[int, int, Worths]  # Net without stacks, dice that go again, best gains.


class BestPlacement(icepool.MultisetEvaluator[Any, Any]):  # type: ignore[misc]
    def __init__(self, stacks: int, highest_first: bool) -> None:
        self.stacks = stacks
        self.highest_first = highest_first
        self.add_die = cache(self._add_die)

    def initial_state(self, order: Any, *_: Any, **__: Any) -> State:
        if self.highest_first and order != icepool.Order.Descending:
            raise icepool.UnsupportedOrder
        return 0, 0, ()

    def next_state(self, state: Any, order: Any, face: Face, /, *counts: int) -> State:
        net, tens, best = state
        _, goes_again, opening, worths = face
        (count,) = counts
        for _ in range(min(count, self.stacks + 1)):
            best = self.add_die(best, opening, worths)
        return net + count * worths[0], tens + count * goes_again, best

    def final_outcome(self, state: Any, *_: Any, **__: Any) -> tuple[int, int]:
        net, tens, best = state
        return net + best[-1], tens

    @staticmethod
    def _add_die(best: Worths, opening: Worths, worths: Worths) -> Worths:
        if not best:
            return tuple(worth - worths[0] for worth in opening)
        return tuple(
            max([best[used ^ taken] + worths[taken] for taken in _subsets(used)]) - worths[0]
            for used in range(len(best))
        )


@cache
def _subsets(used: int) -> list[int]:
    return [taken for taken in range(used + 1) if taken & used == taken]


def icepool_odds(check: PoolCheck, dc: int) -> Odds:
    rolls = _net_and_tens(check) if check.ten_again or _needs_placing(check) else None
    if rolls is None:
        scoring, placed = check.scoring, sum(check.pool.stacks)
        nets = check.dice @ icepool.d10.map(lambda face: scoring.worth(face, placed))
    elif check.ten_again:
        nets = _with_ten_again(rolls, check, enough=dc + check.rules.critical_margin)
    else:
        nets = rolls.marginals[0]
    weights = dict.fromkeys(Degree, 0)
    for net, weight in nets.items():
        weights[check.rules.degree(net, dc)] += weight
    return {degree: Fraction(weight, nets.denominator()) for degree, weight in weights.items()}


def _needs_placing(check: PoolCheck) -> bool:
    return check.dice > 1 and bool(check.pool.stacks)


def _net_and_tens(check: PoolCheck) -> Any:
    free, forced = split_stacks(check.pool.stacks, check.rules.penalties)
    scoring, amounts = check.scoring, _subset_sums(free)

    def outcome(face: int) -> Face:
        opening = tuple(scoring.worth(face, amount + sum(forced)) for amount in amounts)
        worths = tuple(scoring.worth(face, amount) for amount in amounts)
        return face if forced else 0, check.ten_again and face == 10, opening, worths

    return BestPlacement(len(free), bool(forced)).evaluate(icepool.d10.map(outcome).pool(check.dice))


def _subset_sums(stacks: Sequence[int]) -> list[int]:
    sums = [0]
    for stack in stacks:
        sums += [total + stack for total in sums]
    return sums


def _with_ten_again(rolls: Any, check: PoolCheck, enough: int) -> Any:
    """Chains are cut only where they already ensure a critical success, so the odds stay exact."""
    needed = max(enough - min(net for net, tens in rolls.outcomes() if tens), 1)
    worth = check.scoring.again_worth
    link = icepool.d10.map(
        lambda face: worth(face) + icepool.Again if face == 10 else worth(face), again_depth=needed
    )
    chains: list[Any] = [icepool.Die([0])]
    for _ in range(check.dice):
        chains.append((chains[-1] + link).clip(None, needed))
    return rolls.map(lambda net, tens: net + chains[tens], star=True)


def clear_icepool_caches() -> None:
    modules = [module for name, module in sys.modules.items() if name.startswith("icepool.")]
    for module in modules:
        getattr(module, "comb_row_cache", {}).clear()
        classes = [member for member in vars(module).values() if isinstance(member, type)]
        for holder in [module, *classes]:
            for member in vars(holder).values():
                function = getattr(member, "__func__", member)
                if hasattr(function, "cache_clear"):
                    function.cache_clear()

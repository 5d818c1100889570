"""A pool's odds in the shapes that the panel shows."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from campaign.engine.checks import Degree, Forecast, Gain, Odds
from campaign.engine.distribution import Distribution
from campaign.engine.placement import split_stacks
from campaign.engine.pool import MAX_DICE, REROLL_DICE, Pool
from campaign.engine.pool_odds import Budget, NetOdds
from campaign.engine.scoring import PoolRules, Scoring

USUAL_DCS = range(1, 11)
REQUEST_STEPS = 15_000  # About 30 ms, well above what the slowest known checks need.


def distributions(
    pools: Sequence[Pool], scoring: Scoring, rules: PoolRules, ten_again: bool, ceiling: int, budget: Budget
) -> list[Distribution]:
    """One for each pool. Pools that have the same stacks share the work of placing them."""
    shared: dict[tuple[int, ...], NetOdds] = {}
    found = {}
    for pool in sorted(pools, key=lambda pool: -pool.dice):
        stacks = pool.stacks
        if stacks not in shared:
            free, forced = split_stacks(stacks, rules.penalties)
            shared[stacks] = NetOdds(scoring, free, sum(forced), ten_again, pool.dice, budget)
        found[pool] = shared[stacks].distribution(pool.dice, ceiling)
    return [found[pool] for pool in pools]


def degree_odds(nets: Distribution, dc: int, rules: PoolRules) -> Odds:
    failure, success, critical = map(nets.weight_from, rules.thresholds(dc))
    return {
        Degree.CRITICAL_FAILURE: Fraction(nets.denominator - failure, nets.denominator),
        Degree.FAILURE: Fraction(failure - success, nets.denominator),
        Degree.SUCCESS: Fraction(success - critical, nets.denominator),
        Degree.CRITICAL_SUCCESS: Fraction(critical, nets.denominator),
    }


def usual_chances(nets: Distribution) -> dict[int, Fraction]:
    return {dc: nets.at_least(dc) for dc in USUAL_DCS}


def helped_pools(pool: Pool) -> dict[str, Pool]:
    """The pool with each kind of help that would still be legal."""
    helped = {
        "One more die": replace(pool, summed=pool.summed + 1),
        "A reroll": replace(pool, extra=pool.extra + REROLL_DICE),
    }
    return {label: larger for label, larger in helped.items() if larger.dice <= MAX_DICE}


def pool_forecast(
    nets: Distribution, helped: dict[str, Distribution], dc: int | None, rules: PoolRules
) -> Forecast:
    if dc is not None:
        return Forecast(degree_odds(nets, dc, rules), {}, _gains(helped, dc))
    even_dc = min(USUAL_DCS, key=lambda usual: abs(2 * nets.weight_from(usual) - nets.denominator))
    return Forecast({}, usual_chances(nets), _gains(helped, even_dc))


def _gains(helped: dict[str, Distribution], dc: int) -> tuple[Gain, ...]:
    return tuple(Gain(label, dc, better.at_least(dc)) for label, better in helped.items())

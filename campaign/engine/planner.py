"""The road from one tier to a higher one, step by step."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from campaign.engine import core_levels
from campaign.engine.abilities import MOST_LEVEL
from campaign.engine.pool_check import AUTOMATIC_DC, PoolCheck
from campaign.engine.schedules import Schedule, passing_chance, training_check
from campaign.engine.scoring import PoolRules
from campaign.engine.tiers import Tier

CHARTED_ENDINGS = 12


@dataclass(frozen=True)
class Quote:
    """What one tier would take. What is None, the DM names."""

    price: int | None
    schedule: Schedule | None
    # Those of a training that is already approved.
    rules: PoolRules | None = None


@dataclass(frozen=True)
class Benefit:
    dc: int
    now: Fraction
    then: Fraction
    automatic_dc: int | None


@dataclass(frozen=True)
class Stage:
    tier: Tier
    quote: Quote
    check: PoolCheck
    gold_to_earn: int  # for this step and all before it
    free_at: int | None  # the first core level, not yet taken, whose boost may give this tier
    benefit: Benefit

    @property
    def chance(self) -> Fraction:
        return passing_chance(self.check)

    @property
    def mean_days(self) -> float | None:
        return self.quote.schedule.mean(self.chance) if self.quote.schedule else None

    @property
    def lengths(self) -> dict[int, Fraction]:
        return self.quote.schedule.lengths(self.chance, CHARTED_ENDINGS) if self.quote.schedule else {}


def plan(check: PoolCheck, quotes: Mapping[int, Quote], gold: int, taken: Collection[int]) -> list[Stage]:
    """`check` is the skill's as the sheet stands, `quotes` the tiers ahead, `taken` the core levels had."""
    stages, spent = [], 0
    ahead = core_levels.owed(MOST_LEVEL, taken)
    for tier, quote in quotes.items():
        spent += quote.price or 0
        free_at = next((level for level in ahead if core_levels.tier_cap(level) >= tier), None)
        to_earn, benefit = max(0, spent - gold), _benefit(check, tier)
        stages.append(
            Stage(Tier(tier), quote, training_check(check, tier, quote.rules), to_earn, free_at, benefit)
        )
    return stages


def _benefit(check: PoolCheck, tier: int) -> Benefit:
    """Measured at the lowest DC that the new tier still has to roll for."""
    automatic = AUTOMATIC_DC.get(tier)
    now = check.with_dc((automatic or 0) + 1)
    return Benefit(
        (automatic or 0) + 1, passing_chance(now), passing_chance(replace(now, tier=tier)), automatic
    )

"""How long a training takes: the days of its checks, and the chance of each length."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from campaign.engine.checks import success_chance
from campaign.engine.errors import Refused
from campaign.engine.house_rules import TrainingCheck
from campaign.engine.money import PIECE
from campaign.engine.pool_check import PoolCheck
from campaign.engine.scoring import PoolRules
from campaign.engine.tiers import Tier
from campaign.engine.words import count, number

MOST_TRAINING_DAYS = 3_650
ALMOST_CERTAIN = math.nextafter(1, 0)


@dataclass(frozen=True)
class Schedule:
    """A check on the least day and at every interval after it. On the last day, if any, it ends unrolled."""

    least_days: int
    last_day: int | None
    check_every: int

    def __post_init__(self) -> None:
        if self.last_day is not None and self.last_day < self.least_days:
            raise Refused(f"The last day cannot come before day {number(self.least_days)}.", "last_day")

    @property
    def is_fixed(self) -> bool:
        return self.least_days == self.last_day

    @property
    def label(self) -> str:
        if self.last_day is None:
            return f"{count(self.least_days, 'day')} or more"
        if self.is_fixed:
            return count(self.last_day, "day")
        return f"{number(self.least_days)} to {count(self.last_day, 'day')}"

    def checks(self, after: int, until: int) -> range:
        """The days of the checks that follow day `after`, up to and including day `until`."""
        if self.last_day is not None:
            until = min(until, self.last_day - 1)
        return range(self._next_check(after), until + 1, self.check_every)

    def next_stop(self, days: int) -> int:
        """The next day on which the training may end."""
        check = self._next_check(days)
        return check if self.last_day is None else min(check, self.last_day)

    def after(self, days: int) -> "Schedule":
        """What is left once so many days are done."""
        last_day = None if self.last_day is None else self.last_day - days
        return Schedule(self.next_stop(days) - days, last_day, self.check_every)

    def _next_check(self, after: int) -> int:
        if after < self.least_days:
            return self.least_days
        return after + self.check_every - (after - self.least_days) % self.check_every

    def chance_to_finish(self, chance: Fraction, done: int, days: int) -> float:
        """Within `days` more, where `chance` is that of one check."""
        if self.last_day is not None and done + days >= self.last_day:
            return 1
        finishing = 1 - float(1 - chance) ** len(self.checks(done, done + days))
        return finishing if chance == 1 else min(finishing, ALMOST_CERTAIN)

    def lengths(self, chance: Fraction, most: int) -> dict[int, Fraction]:
        """The chance of ending on each of the first `most` days on which it can end."""
        lengths: dict[int, Fraction] = {}
        going, day = Fraction(1), 0
        while going and len(lengths) < most:
            day = self.next_stop(day)
            lengths[day] = going if day == self.last_day else going * chance
            going -= lengths[day]
        return lengths

    def mean(self, chance: Fraction) -> float | None:
        """None for a training that would never end."""
        if self.last_day is None:
            return float(self.least_days + self.check_every * (1 - chance) / chance) if chance else None
        mean, going, passing = 0.0, 1.0, float(chance)
        for day in self.checks(0, self.last_day):
            mean += day * going * passing
            going *= 1 - passing
        return mean + self.last_day * going


@dataclass(frozen=True)
class Rate:
    """One row of the table of prices and days. What is None, the DM names on approval."""

    price: int | None
    least_days: int | None
    last_day: int | None
    fixed_days: int | None
    check_every: int

    def __post_init__(self) -> None:
        if self.least_days and self.last_day:
            Schedule(self.least_days, self.last_day, self.check_every)

    def schedule(
        self, mode: str, least_days: int | None = None, last_day: int | None = None
    ) -> Schedule | None:
        """Under a house rule, with any days that the DM names instead. None while some are unnamed."""
        if mode == TrainingCheck.OFF:
            days = last_day or self.fixed_days
            return Schedule(days, days, self.check_every) if days else None
        least, last = least_days or self.least_days, last_day or self.last_day
        if mode == TrainingCheck.REQUIRED:
            return Schedule(least, None, self.check_every) if least else None
        return Schedule(least, last, self.check_every) if least and last else None


BOOK_RATES: dict[int, Rate] = {
    Tier.NOVICE: Rate(50 * PIECE, 2, 5, 4, 1),
    Tier.ADEPT: Rate(250 * PIECE, 7, 15, 11, 1),
    Tier.EXPERT: Rate(1_000 * PIECE, 10, 40, 25, 10),
    Tier.MASTER: Rate(10_000 * PIECE, 30, 120, 75, 30),
    Tier.LEGENDARY: Rate(None, None, None, None, 30),
}


def training_check(check: PoolCheck, tier: int, rules: PoolRules | None = None) -> PoolCheck:
    """A sheet's check as it is rolled on the way to a tier: from the tier below, against that DC."""
    return replace(check, tier=tier - 1, dc=int(tier), rules=rules or check.rules)


@lru_cache(maxsize=2_000)
def passing_chance(check: PoolCheck) -> Fraction:
    return success_chance(check.odds())


def endless_obstacle(student: str, schedule: Schedule, check: PoolCheck) -> str:
    if schedule.last_day is not None or passing_chance(check):
        return ""
    return (
        f"In this campaign a training ends only on a passed check, and {student}’s pool of {check.label} "
        f"cannot reach DC {check.dc}. It needs a higher ability or a helpful effect."
    )

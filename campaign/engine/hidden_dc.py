"""A pass with no roll would give a hidden DC away. So dice are thrown for show, and the pass stands."""

from dataclasses import replace

from campaign.engine.checks import Check, Degree, Result
from campaign.engine.pool_check import PoolCheck


def with_dice(check: Check) -> Check:
    """The same check, rolled even where the tier would pass it."""
    return replace(check, force_roll=True) if isinstance(check, PoolCheck) and check.automatic else check


def is_for_show(check: Check, result: Result) -> bool:
    return check.automatic and not result.automatic


def verdict(check: Check, result: Result) -> Degree | None:
    return Degree.SUCCESS if is_for_show(check, result) else result.degree

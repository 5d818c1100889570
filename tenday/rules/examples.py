"""Worked examples. Only the dice are chosen here: every outcome comes from the engine."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from campaign.engine import Modifier, ModifierForm, PoolCheck, PoolRules, Result, Tier, schedules, teaching
from campaign.engine.words import number, percent
from campaign.models import Campaign
from tenday.rules.house import SETTINGS
from training.rates import rates_of

MARGIN_DC = 2
STUDENT_ABILITY = 4
STUDENT_LEVEL = 3


@dataclass(frozen=True)
class Example:
    words: str
    result: Result | None = None


def thrown(
    rules: PoolRules, words: str, faces: Sequence[int], again: Sequence[int] = (), **options: Any
) -> Example:
    result = PoolCheck.free_pool(len(faces), rules=rules, **options).resolve(faces, again)
    return Example(f"{words}, this is {result.summary}.", result)


def modified_faces(rules: PoolRules) -> Example:
    bonus = Modifier(1, ModifierForm.SWEEP)
    return thrown(rules, f"With {bonus.text}", (9, 7, 4, 1), modifiers=(bonus,))


def penalties(rules: PoolRules) -> Example:
    penalty = Modifier(-2, ModifierForm.ONE_DIE)
    return thrown(rules, f"With {penalty.text}", (9, 8, 5), modifiers=(penalty,))


def critical_margin(rules: PoolRules) -> Example:
    plain_failure, _, critical = rules.thresholds(MARGIN_DC)
    return Example(
        f"At DC {MARGIN_DC}, a net of {critical} or more is a critical success, "
        f"and {number(plain_failure - 1)} or less is a critical failure."
    )


def late_rerolls(rules: PoolRules, *, allowed: bool) -> Example:
    check = PoolCheck.free_pool(3, rules=rules)
    first = check.resolve((9, 5, 3))
    if not allowed:
        return Example(f"A roll of {first.summary} stands as it fell.", first)
    _, second = check.late_reroll_typed(first, "8 4 2")
    return Example(
        f"A roll of {first.summary} gains an 8, a 4 and a 2, and becomes {second.summary}.", second
    )


def training_check(rules: PoolRules, rate: schedules.Rate, mode: str) -> Example:
    opening = f"A Novice with an ability of {STUDENT_ABILITY} trains to Adept"
    schedule = rate.schedule(mode)
    if not schedule:
        return Example(f"{opening} in the days that the DM names.")
    if schedule.is_fixed:
        return Example(f"{opening} in {schedule.label}.")
    check = schedules.training_check(PoolCheck(STUDENT_ABILITY, Tier.NOVICE), Tier.ADEPT, rules)
    chance = schedules.passing_chance(check)
    return Example(
        f"{opening} in {schedule.label}. Each check passes {percent(chance)} of the time, "
        f"so the average is {schedule.mean(chance):,.1f} days."
    )


def cap_binds_training(*, binds: bool) -> Example:
    obstacle = teaching.cap_obstacle("a character", STUDENT_LEVEL, Tier.EXPERT, cap_binds=binds)
    return Example(obstacle or f"At level {STUDENT_LEVEL}, a character can train to Expert and beyond.")


def of_house_rules(campaign: Campaign) -> dict[str, dict[Any, Example]]:
    """For each setting and each of its values, with the campaign's other settings as they are."""
    rules, rate = campaign.pool_rules, rates_of(campaign)[Tier.ADEPT]
    workers = {
        "modified_faces": lambda value: modified_faces(replace(rules, modified_faces=value)),
        "penalties": lambda value: penalties(replace(rules, penalties=value)),
        "critical_margin": lambda value: critical_margin(replace(rules, critical_margin=value)),
        "late_rerolls": lambda value: late_rerolls(rules, allowed=value),
        "training_check": lambda value: training_check(rules, rate, value),
        "cap_binds_training": lambda value: cap_binds_training(binds=value),
    }
    return {each.name: {value: workers[each.name](value) for value in each.options} for each in SETTINGS}

import json
import random
from fractions import Fraction
from pathlib import Path

import pytest

from campaign.engine import PoolCheck, downtime, planner
from campaign.engine.downtime import Course
from campaign.engine.schedules import BOOK_RATES, Schedule, passing_chance, training_check

CASES = [
    json.loads(line)
    for line in (Path(__file__).parents[1] / "cases/training_days.jsonl").read_text().splitlines()
]
EXPERT = Schedule(10, 40, 10)


def quotes(*tiers):
    return {
        tier: planner.Quote(BOOK_RATES[tier].price, BOOK_RATES[tier].schedule("shortens")) for tier in tiers
    }


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['ability']}-{case['target_tier']}")
def test_the_planner_gives_the_worked_chances_and_means(case):
    (stage,) = planner.plan(PoolCheck(case["ability"], 0), quotes(case["target_tier"]), 0, ())

    assert stage.chance == Fraction(case["check_passes"])
    assert stage.mean_days == pytest.approx(case["mean_days"], abs=1e-4)
    assert sum(stage.lengths.values()) == 1
    assert sum(day * chance for day, chance in stage.lengths.items()) == pytest.approx(stage.mean_days)


def test_a_plan_adds_up_the_gold_and_finds_the_core_levels_that_could_help():
    stages = planner.plan(PoolCheck(3, 1), quotes(2, 3, 4, 5), 300_00, taken=[5, 10])

    assert [stage.gold_to_earn for stage in stages] == [0, 950_00, 10_950_00, 10_950_00]
    assert [stage.free_at for stage in stages] == [15, 20, 30, 40]
    assert stages[1].benefit.then == passing_chance(PoolCheck(3, 3, dc=2))
    assert stages[-1].mean_days is None


@pytest.mark.parametrize(
    ("mode", "checks", "last_day"),
    [("shortens", [10, 20, 30], 40), ("required", [10, 20, 30, 40, 50, 60], None), ("off", [], 25)],
)
def test_each_house_rule_has_its_own_checks_and_end(mode, checks, last_day):
    course = Course(1, BOOK_RATES[3].schedule(mode), 0, training_check(PoolCheck(3, 2), 3))

    spent = downtime.spend([[course]], 60, lambda sides: 2)

    assert (
        [each.day for each in spent.milestones if each.result]
        == checks
        == list(course.schedule.checks(0, 60))
    )
    assert [each.day for each in spent.milestones if each.finished] == ([last_day] if last_day else [])
    assert spent.spare == [60 - (last_day or 60)]


def test_the_days_after_a_success_go_to_the_next_in_the_queue():
    check = training_check(PoolCheck(3, 2), 3)
    queue = [Course(1, EXPERT, 14, check), Course(2, EXPERT, 0, check)]

    assert downtime.spend([queue], 9, lambda sides: 10).fed == {1: 6, 2: 3}


def test_the_chance_to_finish_is_that_of_the_dice():
    check, source = training_check(PoolCheck(3, 2), 3), random.Random(1)
    runs = [
        downtime.spend([[Course(1, EXPERT, 4, check)]], 20, lambda sides: source.randint(1, sides))
        for _ in range(1_500)
    ]
    finished = sum(any(each.finished for each in run.milestones) for run in runs)

    assert finished / len(runs) == pytest.approx(
        EXPERT.chance_to_finish(passing_chance(check), 4, 20), abs=0.04
    )
    assert EXPERT.chance_to_finish(Fraction(0), 30, 10) == 1
    assert Schedule(1, None, 1).chance_to_finish(Fraction(1, 2), 0, 3_650) < 1


def test_with_no_last_day_the_mean_is_that_of_waiting_for_a_success():
    assert Schedule(10, None, 10).mean(Fraction(1, 4)) == 40
    assert Schedule(10, None, 10).mean(Fraction(0)) is None

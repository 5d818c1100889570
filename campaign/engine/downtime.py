"""Days of downtime, fed one by one into trainings."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.engine.checks import Result
from campaign.engine.dice import Dice
from campaign.engine.pool_check import PoolCheck
from campaign.engine.schedules import Schedule


@dataclass(frozen=True)
class Course:
    """A training whose trainer is at hand. `key` is the caller's name for it."""

    key: int
    schedule: Schedule
    days: int
    check: PoolCheck


@dataclass(frozen=True)
class Milestone:
    """A check, or a last day reached with no roll, on the `day`th of the days passed."""

    course: Course
    day: int
    result: Result | None
    finished: bool


@dataclass(frozen=True)
class Downtime:
    milestones: list[Milestone]
    # The days that each course took, by its key, and those that each learner had left over.
    fed: dict[int, int]
    spare: list[int]


def spend(queues: Sequence[Sequence[Course]], days: int, dice: Dice) -> Downtime:
    """Give each learner's queue the days. Days resolve in order, and learners in order within a day."""
    waiting = [list(queue) for queue in queues]
    fed = {course.key: 0 for queue in queues for course in queue}
    milestones = []
    for day in range(1, days + 1):
        for queue in filter(None, waiting):
            course = queue[0]
            fed[course.key] += 1
            if milestone := _milestone(course, course.days + fed[course.key], day, dice):
                milestones.append(milestone)
                if milestone.finished:
                    del queue[0]
    return Downtime(milestones, fed, [days - sum(fed[course.key] for course in queue) for queue in queues])


def _milestone(course: Course, days_done: int, day: int, dice: Dice) -> Milestone | None:
    if days_done == course.schedule.last_day:
        return Milestone(course, day, None, finished=True)
    if days_done != course.schedule.next_stop(days_done - 1):
        return None
    result = course.check.roll(dice)
    return Milestone(course, day, result, finished=bool(result.degree and result.degree.passed))

"""Passing days in words: what they may bring, and what they brought."""

from collections import defaultdict
from collections.abc import Sequence

from campaign.engine import Tier
from campaign.engine.words import count, listed, number, percent
from campaign.models import Event, Settlement
from characters.models import Change, Character
from training import progress
from training.progress import Progress
from training.services.days import Doings

Kind = Change.Kind
NAMES_IN_A_ROW = 6


def preview(days: int, doings: Doings, trainings: Sequence[Progress]) -> list[tuple[str, str]]:
    """Who, and what lies ahead of them. Those with the same prospect share a row."""
    prospects: dict[str, list[str]] = defaultdict(list)
    for sheet, queue in zip(doings.resting, progress.queues(doings.resting, trainings), strict=True):
        prospect = _prospect(queue, days) if queue else f"{count(days, 'day')} banked"
        prospects[prospect].append(sheet.character.name)
    for character, destination in doings.travelling.items():
        prospects[_journey(destination)].append(character.name)
    return [(_some_of(names), prospect) for prospect, names in prospects.items()]


def _journey(destination: Settlement | None) -> str:
    if not destination:
        return "on the road, then camp"
    return f"to {destination.name}{', which reveals it for good' if destination.hidden else ''}"


def _some_of(names: list[str]) -> str:
    if len(names) <= NAMES_IN_A_ROW:
        return ", ".join(names)
    return f"{', '.join(names[: NAMES_IN_A_ROW - 1])} and {len(names) - NAMES_IN_A_ROW + 1} more"


def _prospect(queue: Sequence[Progress], days: int) -> str:
    first, training = queue[0], queue[0].training
    schedule = training.schedule
    chance = schedule.chance_to_finish(first.chance, training.days, days)
    checks = len(schedule.checks(training.days, training.days + days))
    if chance == 1:
        outlook = "will finish"
    elif checks:
        outlook = (
            f"{'one check' if checks == 1 else f'up to {number(checks)} checks'}, {percent(chance)} to finish"
        )
    else:
        outlook = f"{count(days, 'more day')}, {'not done yet' if schedule.is_fixed else 'no check yet'}"
    then = f", then {queue[1].training.skill.name}" if queue[1:] and chance else ""
    return f"{training.skill.name}: {outlook}{then}"


def summary(event: Event) -> list[str]:
    """For the group's chat, so it holds only what the characters' own timelines do."""
    days = event.passages.get().days
    deeds: dict[Character, list[str]] = defaultdict(list)
    for change in event.changes.select_related("character").order_by("character", "id"):
        deeds[change.character].append(_deed(change))
    span = f"Day {number(event.day - days)} to day {number(event.day)} ({count(days, 'day')})"
    return [span, *(f"{character.name} {listed(done)}." for character, done in deeds.items())]


def _deed(change: Change) -> str:
    match change.kind:
        case Kind.TRAINING:
            so_far = f" ({number(change.balance)} in all)" if change.balance != change.amount else ""
            return f"trained {change.subject} for {count(change.amount, 'day')}{so_far}"
        case Kind.TIER:
            return f"reached {Tier(change.balance).label}"
        case Kind.DAYS:
            return f"banked {count(change.amount, 'day')} in {change.subject if change.place_id else 'camp'}"
    return f"travelled to {change.subject}" if change.place_id else "made camp on the road"


def headline(event: Event) -> str:
    """The tiers that an event brought, for the DM who caused it."""
    risen = event.changes.filter(kind=Kind.TIER).values_list("character__name", "balance", "subject")
    reached = [
        f"{name} reached {Tier(tier).label} in {skill}" for name, tier, skill in risen[:NAMES_IN_A_ROW]
    ]
    return f" {listed(reached)}." if reached else ""

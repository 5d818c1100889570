"""Putting days into trainings: the checks, the log, and the tier at the end."""

from collections.abc import Sequence

from campaign.actions import Action
from campaign.engine import Tier, downtime
from campaign.engine.words import count
from campaign.models import Event
from characters import ledger
from rolls import log
from rolls.models import Entry
from training.models import State, Training
from training.progress import Progress
from training.services import records


def feed(
    action: Action, event: Event, queues: Sequence[Sequence[Progress]], days: int, *, since: int | None = None
) -> list[int]:
    """Returns the days that each queue had left over. `since` is the date before them, if they moved it."""
    spent = downtime.spend([[each.course for each in queue] for queue in queues], days, action.dice)
    trainings = {each.training.pk: each.training for queue in queues for each in queue}
    finished = {milestone.course.key for milestone in spent.milestones if milestone.finished}
    for key, training in trainings.items():
        if spent.fed[key]:
            _advance(event, training, spent.fed[key], finished=key in finished)

    entries = []
    for milestone in spent.milestones:
        training = trainings[milestone.course.key]
        character, skill = training.character, training.skill
        day = event.day if since is None else since + milestone.day
        if milestone.result:
            check = milestone.course.check
            entries.append(log.training_check(action, event, character, skill, check, milestone.result, day))
        if milestone.finished:
            entries.append(log.notice(action, event, _reached(training), "Trained", character, day=day))
    Entry.objects.bulk_create(entries)
    return spent.spare


def _reached(training: Training) -> str:
    return f"reached {Tier(training.tier).label} in {training.skill.name}"


def _advance(event: Event, training: Training, days: int, *, finished: bool) -> None:
    character, teacher = training.character, f"with {training.trainer}"
    records.remember(event, training)
    records.change_progress(event, training, days, f"To {Tier(training.tier).label}, {teacher}")
    if finished:
        training.state = State.FINISHED
        ledger.hold_tier(character, training.skill, held=False)
        ledger.change_tier(event, character, training.skill, 1, f"Trained {teacher}")
        ledger.notify(
            event, character, f"{character.name} {_reached(training)}, after {count(training.days, 'day')}."
        )
    training.save(update_fields=["state", "days"])


def feed_from_bank(action: Action, event: Event, progress: Progress) -> None:
    """Spend the days banked where the trainer is. A travelling one is where the character is."""
    training = progress.training
    assert training.trainer
    place = training.trainer.place or training.character.place
    days = records.banked(training.character, place)
    if days and not progress.obstacle:
        (spare,) = feed(action, event, [[progress]], days)
        records.change_bank(event, training.character, place, spare - days, f"Spent on {training}")

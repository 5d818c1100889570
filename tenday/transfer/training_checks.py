"""Whether a file's trainings can go on from where they stand, and be undone."""

from collections import Counter

from campaign.models import Event
from characters.models import CoreLevelTaken, Proficiency
from tenday.transfer.files import damaged
from tenday.transfer.tables import Rows
from training.models import Passage, State, Step, Training
from training.services import records
from training.undoable import DATE_KINDS


def check(rows: Rows, today: int) -> None:
    _check_holds(rows)
    _check_events(rows)
    _check_date(rows, today)
    for step in rows[Step].values():
        training = rows[Training][step.training]
        if step.trainer is None and (step.state != State.REQUESTED or training.place is None):
            raise damaged(f"row {step.id} of training_steps", "it names no trainer to go back to")


def _check_events(rows: Rows) -> None:
    passages = Counter(row.event for row in rows[Passage].values())
    core_levels = Counter(row.event for row in rows[CoreLevelTaken].values())
    for event in rows[Event].values():
        if passages[event.id] != (event.kind == records.DAYS):
            raise damaged(
                f"row {event.id} of events", "a passing of days, and no other event, has one passage"
            )
        if core_levels[event.id] > 1:
            raise damaged(f"row {event.id} of events", "it took more than one core level")


def _check_date(rows: Rows, today: int) -> None:
    """Undoing the days that passed since the date was last set must not go back before day 0."""
    passed = {row.event: row.days for row in rows[Passage].values()}
    for event in reversed(rows[Event].values()):
        if event.kind in DATE_KINDS and not event.undone:
            if event.id not in passed:
                return
            today -= passed[event.id]
            if today < 0:
                raise damaged(f"row {event.id} of events", "more days have passed than the date allows")


def _check_holds(rows: Rows) -> None:
    """An approved training, and nothing else, holds its skill at the tier below."""
    held = {(row.character, row.skill): row for row in rows[Proficiency].values() if row.held}
    for training in rows[Training].values():
        if training.state == State.APPROVED:
            standing = held.pop((training.character, training.skill), None)
            if not standing or standing.tier + 1 != training.tier:
                raise damaged(f"row {training.id} of trainings", "it is not for its skill’s next tier")
    if unheld := next(iter(held.values()), None):
        raise damaged(f"row {unheld.id} of proficiencies", "it waits for a training that is not in the file")

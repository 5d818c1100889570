"""Whether a file's trainings can go on from where they stand, and be undone."""

from characters.models import Proficiency
from tenday.transfer.files import damaged
from tenday.transfer.tables import Rows
from training.models import State, Step, Training


def check(rows: Rows) -> None:
    _check_holds(rows)
    for step in rows[Step].values():
        training = rows[Training][step.training]
        if step.trainer is None and (step.state != State.REQUESTED or training.place is None):
            raise damaged(f"row {step.id} of training_steps", "it names no trainer to go back to")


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

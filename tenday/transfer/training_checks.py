"""Whether a file's trainings can go on from where they stand."""

from campaign.engine.tiers import Tier
from characters.models import Proficiency
from tenday.transfer.files import damaged
from tenday.transfer.tables import Rows
from training.models import HouseRate, State, Step, Training


def check(rows: Rows) -> None:
    _check_holds(rows)
    for step in rows[Step].values():
        training = rows[Training][step.training]
        if step.trainer is None and (step.state == State.APPROVED or training.place is None):
            raise damaged(f"row {step.id} of training_steps", "it names no trainer to go back to")
    for rate in rows[HouseRate].values():
        if rate.tier < Tier.LEGENDARY and None in (
            rate.price,
            rate.least_days,
            rate.last_day,
            rate.fixed_days,
        ):
            raise damaged(f"row {rate.id} of rates", "only Legendary may lack a price or days")


def _check_holds(rows: Rows) -> None:
    """An approved training, and nothing else, holds its skill at the tier below."""
    held = {(row.character, row.skill): row for row in rows[Proficiency].values() if row.held}
    for training in rows[Training].values():
        if training.state == State.APPROVED:
            standing = held.pop((training.character, training.skill), None)
            if not standing or (standing.tier + 1, standing.tier_changes) != (
                training.tier,
                training.tier_changes,
            ):
                raise damaged(
                    f"row {training.id} of trainings", "it does not train the next tier of its skill"
                )
    if unheld := next(iter(held.values()), None):
        raise damaged(f"row {unheld.id} of proficiencies", "it waits for a training that is not in the file")

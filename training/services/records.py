"""The rows that every change to a training or to banked days leaves behind."""

from campaign.engine import Refused
from campaign.engine.words import count
from campaign.models import Event, Settlement
from characters import ledger
from characters.models import Change, Character
from training.models import Bank, Step, Training

# The kinds of event
REQUEST = "request"
APPROVAL = "approval"
ENTRY = "entry"
CANCELLATION = "cancellation"
TRANSFER = "transfer"
DAYS = "days"
CREDIT = "credit"
SPENDING = "spending"
UNDO = "undo"
DATE = "date"  # set by hand


def remember(event: Event, training: Training) -> None:
    """Call before changing a training."""
    Step.objects.create(
        event=event,
        training=training,
        state=training.state,
        days=training.days,
        trainer_id=training.trainer_id,
    )


def change_progress(event: Event, training: Training, amount: int, reason: str) -> None:
    """The caller saves the training."""
    if amount:
        training.days += amount
        details = {"skill": training.skill, "amount": amount, "balance": training.days, "reason": reason}
        ledger.record(event, training.character, Change.Kind.TRAINING, training.skill.name, **details)


def banked(character: Character, place: Settlement | None) -> int:
    return Bank.objects.filter(character=character, place=place).values_list("days", flat=True).first() or 0


def change_bank(
    event: Event, character: Character, place: Settlement | None, amount: int, reason: str
) -> None:
    if not amount:
        return
    bank = Bank.objects.get_or_create(character=character, place=place)[0]
    name = place.name if place else ledger.CAMP
    if bank.days + amount < 0:
        raise Refused(f"{character.name} has only {count(bank.days, 'day')} banked in {name}.", "days")
    bank.days += amount
    bank.save(update_fields=["days"])
    details = {"place": place, "amount": amount, "balance": bank.days, "reason": reason}
    ledger.record(event, character, Change.Kind.DAYS, name, **details)

"""What may happen to a training while it is under way."""

from campaign.actions import Action
from campaign.engine import Refused, teaching
from campaign.engine.money import gp
from campaign.models import Event
from characters import ledger
from characters.d10.sheet import D10Sheet
from characters.models import Change
from rolls import log
from training import progress
from training.models import State, Trainer, Training
from training.progress import Progress, require
from training.services import feeding, records, world
from training.services.requests import require_state


def cancel(action: Action, training: Training, refund: int, reason: str = "") -> Event:
    require_state(training, State.APPROVED)
    character = training.character
    event = action.event(records.CANCELLATION, f"Cancellation of {training} for {character.name}")
    records.remember(event, training)
    because = f": {reason}" if reason else ""
    records.change_progress(event, training, -training.days, f"Training cancelled{because}")
    training.state, training.reason = State.CANCELLED, reason
    training.save(update_fields=["state", "reason", "days"])
    ledger.hold_tier(character, training.skill, held=False)
    ledger.change_gold(event, character, refund, f"Refund for {training}{because}")
    log.notice(action, event, f"stopped training {training}", "Cancelled", character).save()
    back = f"{gp(refund)} back" if refund else "no refund"
    news = f"The DM cancelled {character.name}’s training of {training}, with {back}{because or '.'}"
    ledger.notify(event, character, news)
    return event


def transfer(
    action: Action, sheet: D10Sheet, training: Training, trainer: Trainer, *, spend_banked: bool = True
) -> Event:
    require_state(training, State.APPROVED)
    character = training.character = sheet.character
    if trainer == training.trainer:
        raise Refused(f"{trainer} is the trainer already.", "trainer")
    require(
        teaching.first_obstacle(progress.trainer_findings(trainer, training.skill, training.tier)), "trainer"
    )
    event = action.event(records.TRANSFER, f"Transfer of {character.name}’s {training} to {trainer}")
    records.remember(event, training)
    world.reveal(trainer)
    training.trainer = trainer
    training.save(update_fields=["trainer"])
    words = f"now trains {training} with {trainer}"
    ledger.record(event, character, Change.Kind.OTHER, words[0].upper() + words[1:])
    log.notice(action, event, words, "Training", character).save()
    ledger.notify(event, character, f"{character.name} {words}, {trainer.whereabouts}.")
    if spend_banked:
        rank = trainer.expertise.get(skill=training.skill).rank
        feeding.feed_from_bank(action, event, Progress(training, sheet, rank))
    return event


def move_up(training: Training) -> None:
    """One place earlier in the player's order."""
    require_state(training, State.APPROVED)
    queue = list(training.character.trainings.filter(state=State.APPROVED).order_by("position", "id"))
    place = queue.index(training)
    queue.insert(max(place - 1, 0), queue.pop(place))
    for position, each in enumerate(queue, start=1):
        each.position = position
    Training.objects.bulk_update(queue, ["position"])


def tick_quest(action: Action, training: Training, *, done: bool) -> None:
    if not training.quest:
        raise Refused("This training has no quest.")
    if done == training.quest_done:
        return
    training.quest_done = done
    training.save(update_fields=["quest_done"])
    event, character = action.event("quest"), training.character
    words = f"The quest for {training} is {'done' if done else 'owed again'}"
    ledger.record(event, character, Change.Kind.OTHER, words, reason=training.quest)
    ledger.notify(event, character, f"{words}: {training.quest}")

"""Asking for a training, and the ways in which a request ends unapproved."""

from dataclasses import dataclass

from campaign import limits
from campaign.actions import Action
from campaign.engine import Refused, teaching
from campaign.models import Settlement, Skill
from characters import ledger
from characters.d10.sheet import D10Sheet
from training import progress
from training.models import State, Trainer, Training
from training.models.trainers import venue_of
from training.progress import require
from training.services import records


@dataclass(frozen=True)
class Offer:
    offer: str = Training.Offer.GOLD
    offered_gold: int | None = None
    note: str = ""


def next_training(sheet: D10Sheet, skill: Skill) -> Training:
    """The skill's next tier, not saved yet, if the character may go for it."""
    require(progress.student_obstacle(sheet, skill))
    if current := progress.of(sheet, skill):
        doing = "is already training" if current.under_way else "has already asked for"
        raise Refused(
            f"{sheet.character.name} {doing} {current.training}. A skill has one training at a time."
        )
    standing = sheet.proficiency(skill)
    return Training(
        character=sheet.character, skill=skill, tier=standing.tier + 1, tier_changes=standing.tier_changes
    )


def ask(
    action: Action, sheet: D10Sheet, skill: Skill, teacher: Trainer | Settlement, offer: Offer | None = None
) -> Training:
    """A settlement as the `teacher` stands for anyone who lives there."""
    training, offer = next_training(sheet, skill), offer or Offer()
    if teacher.is_secret if isinstance(teacher, Trainer) else teacher.hidden:
        raise Refused("Players read requests, so a request cannot name what is hidden from them.")
    if isinstance(teacher, Trainer):
        require(teaching.first_obstacle(progress.trainer_findings(teacher, skill, training.tier)))
        training.trainer = teacher
    else:
        require(teaching.venue_finding(venue_of(teacher), training.tier).obstacle, "place")
        training.place = teacher
    training.offer, training.offered_gold = offer.offer, offer.offered_gold
    training.note = offer.note if offer.offer == Training.Offer.GOLD else _as_a_term(offer)
    training.save()
    records.remember(action.event(records.REQUEST, f"{sheet.character.name} asked for {training}"), training)
    return training


def _as_a_term(offer: Offer) -> str:
    """One tap by the DM takes an offered trade or quest into the terms, word for word."""
    line = " ".join(offer.note.split())
    if not line:
        raise Refused(f"Say what the {offer.offer} would be.", "note")
    if len(line) > limits.LINE:
        raise Refused(
            f"Say what the {offer.offer} would be in at most {limits.LINE} characters. "
            f"This has {len(line):,}.",
            "note",
        )
    return line


def require_state(training: Training, state: str) -> None:
    if training.state != state:
        now = "is waiting for approval" if training.state == State.REQUESTED else f"has been {training.state}"
        raise Refused(f"{training.character.name}’s training of {training} {now}.")


def withdraw(training: Training) -> None:
    require_state(training, State.REQUESTED)
    training.state = State.WITHDRAWN
    training.save(update_fields=["state"])


def decline(action: Action, training: Training, reason: str) -> None:
    require_state(training, State.REQUESTED)
    training.state, training.reason = State.DECLINED, reason
    training.save(update_fields=["state", "reason"])
    character = training.character
    news = f"The DM declined {character.name}’s request for {training}: {reason}"
    ledger.notify(action.event("decline"), character, news)

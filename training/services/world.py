"""Settlements and their trainers."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Q, QuerySet

from campaign import limits
from campaign.actions import Action
from campaign.engine import Refused
from campaign.models import Settlement, Skill
from characters.models import Change
from training.models import State, Step, Trainer, Training
from training.models.trainings import DROPPED


def save_settlement(action: Action, place: Settlement, changes: Mapping[str, Any]) -> Settlement:
    if not place.pk and action.campaign.settlements.count() >= limits.SETTLEMENTS:
        raise Refused(f"A campaign holds up to {limits.SETTLEMENTS:,} settlements.")
    if place.pk and changes.get("hidden") and (how := _how_known(place)):
        raise Refused(
            f"The players already know of {place.name}: {how}. It cannot be hidden again.", "hidden"
        )
    for name, value in changes.items():
        setattr(place, name, value)
    place.campaign = action.campaign
    place.save()
    return place


def add_settlement(action: Action, name: str, population: int, **details: Any) -> Settlement:
    return save_settlement(action, Settlement(), {"name": name, "population": population, **details})


def hide_unvisited(action: Action) -> int:
    """Hide every settlement that `_how_known` has nothing to say of. Returns how many."""
    campaign = action.campaign.pk
    visits = Change.objects.filter(character__campaign=campaign, character__npc=False)
    trainings = Training.objects.filter(character__campaign=campaign).exclude(state__in=DROPPED)
    known = {
        *visits.values_list("place", flat=True).distinct(),
        *(place for pair in trainings.values_list("place", "trainer__place") for place in pair),
        *_counted(Step.objects.filter(event__campaign=campaign)).values_list("trainer__place", flat=True),
    }
    return action.campaign.settlements.filter(hidden=False).exclude(pk__in=known - {None}).update(hidden=True)


def reveal_all(action: Action) -> int:
    return action.campaign.settlements.filter(hidden=True).update(hidden=False)


def _counted(steps: QuerySet[Step]) -> QuerySet[Step]:
    return steps.exclude(state=State.REQUESTED, training__state__in=DROPPED)


def _how_known(place: Settlement) -> str:
    if visitor := place.visitors.filter(npc=False).first():
        return f"{visitor.name} is there"
    visits = Change.objects.filter(Q(place=place) | Q(former_place=place), character__npc=False)
    if name := visits.values_list("character__name", flat=True).first():
        return f"it is in {name}’s timeline"
    name = _student_of(Q(trainer__place=place) | Q(place=place), Q(trainer__place=place))
    return f"{name} has asked for training there" if name else ""


def _student_of(trainings: Q, steps: Q) -> str:
    """A character whose trainings name it now, or did before a transfer or an undo."""
    now = (
        Training.objects.filter(trainings)
        .exclude(state__in=DROPPED)
        .values_list("character__name", flat=True)
    )
    before = _counted(Step.objects.filter(steps))
    return now.first() or before.values_list("training__character__name", flat=True).first() or ""


def save_trainer(
    action: Action, trainer: Trainer, changes: Mapping[str, Any], ranks: Mapping[Skill, int | None]
) -> Trainer:
    """`ranks` holds the skills that change. No rank means that the trainer no longer has the skill."""
    if not trainer.pk and action.campaign.trainers.count() >= limits.TRAINERS:
        raise Refused(f"A campaign holds up to {limits.TRAINERS:,} trainers.")
    for name, value in changes.items():
        setattr(trainer, name, value)
    if trainer.pk and trainer.is_secret and (student := _student_of(Q(trainer=trainer), Q(trainer=trainer))):
        raise Refused(
            f"The players already know of {trainer.name} from {student}’s training, so this trainer cannot "
            "be hidden or live in a hidden settlement. Mark them unwilling or retired instead."
        )
    trainer.campaign = action.campaign
    trainer.save()
    for skill, rank in ranks.items():
        if rank:
            trainer.expertise.update_or_create(skill=skill, defaults={"rank": rank})
        else:
            trainer.expertise.filter(skill=skill).delete()
    if not trainer.expertise.exists():
        raise Refused("A trainer needs a rank in at least one skill.")
    return trainer


def add_trainer(
    action: Action, name: str, place: Settlement | None, ranks: Mapping[Skill, int], **details: Any
) -> Trainer:
    return save_trainer(action, Trainer(), {"name": name, "place": place, **details}, ranks)


def reveal(trainer: Trainer) -> None:
    """A trainer who takes a student is known to the players, and so is where they live."""
    if trainer.hidden:
        trainer.hidden = False
        trainer.save(update_fields=["hidden"])
    if trainer.place:
        trainer.place.reveal()

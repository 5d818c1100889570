"""Settlements and their trainers."""

from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet

from campaign import limits
from campaign.actions import Action
from campaign.engine import Refused
from campaign.models import Campaign, Settlement, Skill
from characters.models import Change, Character
from training.models import State, Step, Trainer, Training
from training.models.trainings import DROPPED


def save_settlement(action: Action, place: Settlement, changes: Mapping[str, Any]) -> Settlement:
    if not place.pk and action.campaign.settlements.count() >= limits.SETTLEMENTS:
        raise Refused(f"A campaign holds up to {limits.SETTLEMENTS:,} settlements.")
    if place.pk and changes.get("hidden") and (how := _known_places(action.campaign).get(place.pk)):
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
    """Returns how many were hidden."""
    known = list(_known_places(action.campaign))
    return action.campaign.settlements.filter(hidden=False).exclude(pk__in=known).update(hidden=True)


def reveal_all(action: Action) -> int:
    return action.campaign.settlements.filter(hidden=True).update(hidden=False)


def _known_places(campaign: Campaign) -> dict[int, str]:
    """The settlements that cannot be hidden, by their numbers, each with how the players know of it."""
    players = Character.objects.filter(campaign=campaign, npc=False)
    visits = Change.objects.filter(character__in=players)
    trainings, steps = _remembered(campaign)
    in_timeline, asked = "it is in {}’s timeline", "{} has asked for training there"
    sources = (
        (players, "place", "name", "{} is there"),
        (visits, "place", "character__name", in_timeline),
        (visits, "former_place", "character__name", in_timeline),
        (trainings, "place", "character__name", asked),
        (trainings, "trainer__place", "character__name", asked),
        (steps, "trainer__place", "training__character__name", asked),
    )
    known: dict[int, str] = {}
    for rows, place_field, name_field, words in sources:
        for place, name in rows.values_list(place_field, name_field).distinct():
            if place:
                known.setdefault(place, words.format(name))
    return known


def _remembered(campaign: Campaign) -> tuple[QuerySet[Training], QuerySet[Step]]:
    """What the players have seen: trainings as they stand, and as they stood before a transfer or an undo."""
    trainings = Training.objects.filter(character__campaign=campaign).exclude(state__in=DROPPED)
    steps = Step.objects.filter(event__campaign=campaign)
    return trainings, steps.exclude(state=State.REQUESTED, training__state__in=DROPPED)


def _student_of(campaign: Campaign, trainer: Trainer) -> str:
    trainings, steps = _remembered(campaign)
    now = trainings.filter(trainer=trainer).values_list("character__name", flat=True)
    before = steps.filter(trainer=trainer).values_list("training__character__name", flat=True)
    return now.first() or before.first() or ""


def save_trainer(
    action: Action, trainer: Trainer, changes: Mapping[str, Any], ranks: Mapping[Skill, int | None]
) -> Trainer:
    """`ranks` holds the skills that change. No rank means that the trainer no longer has the skill."""
    if not trainer.pk and action.campaign.trainers.count() >= limits.TRAINERS:
        raise Refused(f"A campaign holds up to {limits.TRAINERS:,} trainers.")
    for name, value in changes.items():
        setattr(trainer, name, value)
    if trainer.pk and trainer.is_secret and (student := _student_of(action.campaign, trainer)):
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

"""The DM builds the world."""

from typing import Any

from django.http import HttpResponse
from django.urls import reverse

from campaign import access as campaign_access
from campaign.access import TableRequest
from campaign.engine import Refused, suggestions, system_dice
from campaign.engine.words import count
from campaign.models import Settlement
from campaign.prompts import Done, posted, prompt
from characters.systems import skills_in_use
from training import access
from training.access import for_dms
from training.models import Trainer
from training.services import world
from training.world.forms import SettlementForm, SuggestionsForm, TrainerForm, VisibilityForm


def _page_of(request: TableRequest, place: Settlement | None, otherwise: str) -> str:
    if place and place.pk:
        return reverse("world:settlement", args=[request.campaign.pk, place.pk])
    return reverse(otherwise, args=[request.campaign.pk])


@for_dms
def edit_settlement(request: TableRequest, settlement_id: int | None = None) -> HttpResponse:
    is_new = settlement_id is None
    place = Settlement() if settlement_id is None else campaign_access.settlement(request, settlement_id)

    def perform(changes: dict[str, Any]) -> Done:
        world.save_settlement(request.action, place, changes)
        return Done(url=_page_of(request, place, "world:list") if is_new else "")

    return prompt(
        request,
        SettlementForm(posted(request), place),
        perform,
        title="New settlement" if is_new else f"Edit {place.name}",
        button="Add the settlement" if is_new else "Save",
        back=_page_of(request, place, "world:list"),
    )


def _edit_trainer(request: TableRequest, trainer: Trainer, title: str) -> HttpResponse:
    form = TrainerForm(posted(request), trainer, request.member, list(request.campaign.skills.all()))

    def perform(changes: dict[str, Any]) -> None:
        ranks = form.take_ranks(changes)
        world.save_trainer(request.action, trainer, changes, ranks)

    return prompt(
        request,
        form,
        perform,
        title=title,
        button="Save" if trainer.pk else "Add the trainer",
        back=_page_of(request, trainer.place, "world:trainers"),
        template="world/trainer_form.html",
    )


@for_dms
def new_trainer(request: TableRequest, settlement_id: int | None = None) -> HttpResponse:
    place = None if settlement_id is None else campaign_access.settlement(request, settlement_id)
    return _edit_trainer(
        request, Trainer(place=place), f"New trainer in {place.name}" if place else "New trainer"
    )


@for_dms
def edit_trainer(request: TableRequest, trainer_id: int) -> HttpResponse:
    trainer = access.trainer(request, trainer_id)
    return _edit_trainer(request, trainer, f"Edit {trainer.name}")


@for_dms
def suggest(request: TableRequest, settlement_id: int) -> HttpResponse:
    place, skills = campaign_access.settlement(request, settlement_id), skills_in_use(request.campaign)
    people, obstacle = [], ""
    if posted(request) is None:
        try:
            people = suggestions.suggest(place.size, [skill.name for skill in skills], system_dice)
        except Refused as refusal:
            obstacle = str(refusal)
    form = SuggestionsForm(posted(request), skills, people)

    def perform(data: dict[str, Any]) -> str:
        if not form.kept:
            raise Refused("Tick at least one to keep, or draw again.")
        for name, skill, rank in form.kept:
            world.add_trainer(request.action, name, place, {skill: rank}, hidden=data["hidden"])
        return f"{place.name} has {count(len(form.kept), 'new trainer')}."

    return prompt(
        request,
        form,
        perform,
        title=f"Trainers for {place.name}",
        intro=obstacle
        or f"These fit a {place.size.name}. Edit any of them, and untick those you do not want.",
        button="" if obstacle else "Keep",
        back=_page_of(request, place, "world:list"),
        template="world/suggest.html",
    )


@for_dms
def visibility(request: TableRequest) -> HttpResponse:
    def perform(data: dict[str, Any]) -> str:
        if data["wanted"] == "hide":
            return f"Hid {count(world.hide_unvisited(request.action), 'settlement')}."
        return f"Revealed {count(world.reveal_all(request.action), 'settlement')}."

    form, back = VisibilityForm(posted(request)), reverse("world:list", args=[request.campaign.pk])
    return prompt(request, form, perform, title="Hide or reveal the world", button="Do it", back=back)

"""Spending points, and the other choices of a d20 sheet."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from campaign.access import TableRequest, at_table
from campaign.engine.words import count
from campaign.models import SystemName
from campaign.prompts import posted, prompt
from characters import access
from characters.d20 import choices
from characters.d20.forms import RanksForm, RespecForm, TalentsForm
from characters.systems import load_d20_sheet


def _spending(request: TableRequest, character_id: int) -> dict[str, Any]:
    character = access.character_to_edit(request, character_id, "character_class")
    sheet = load_d20_sheet(request.campaign, character)
    form = RanksForm(posted(request), sheet)
    form.is_valid()
    return {"form": form, "sheet": sheet, "spending": choices.plan(sheet, request.member, form.wanted)}


@at_table(system=SystemName.D20)
def spend(request: TableRequest, character_id: int) -> HttpResponse:
    context = _spending(request, character_id)
    form, sheet = context["form"], context["sheet"]

    def perform(_: dict[str, Any]) -> str:
        choices.spend(request.action, sheet, form.wanted)
        return f"Ranks saved, with {count(sheet.build.left, 'point')} left."

    return prompt(
        request,
        form,
        perform,
        title=f"{sheet.character.name}’s ranks",
        button="Save",
        back=sheet.character.get_absolute_url(),
        template="characters/d20/spend.html",
        context=context,
    )


@at_table(system=SystemName.D20, locks=False)
def preview(request: TableRequest, character_id: int) -> HttpResponse:
    """The totals, the points left and each skill's stops, for ranks that are not saved yet."""
    return render(request, "characters/d20/spending.html", _spending(request, character_id))


@at_table(system=SystemName.D20)
def talents(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.character_to_edit(request, character_id)
    sheet = load_d20_sheet(request.campaign, character)

    def perform(changes: dict[str, Any]) -> str:
        if "expertise" in changes:
            choices.set_expertise(request.action, sheet, changes["expertise"])
        if "specialties" in changes:
            choices.set_specialties(request.action, sheet, changes["specialties"])
        return "Saved."

    return prompt(
        request,
        TalentsForm(posted(request), sheet),
        perform,
        title="Expertise and specialties",
        intro="Agree these with the DM. Each change goes into the timeline.",
        button="Save",
        back=character.get_absolute_url(),
    )


@at_table(dm=True, system=SystemName.D20)
def respec(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.character_to_edit(request, character_id)

    def perform(data: dict[str, Any]) -> str:
        choices.allow_respec(request.action, character, **data)
        return f"{character.name} may respec." if character.may_respec else "Saved ranks stay spent."

    form = RespecForm(posted(request), initial={"allowed": character.may_respec})
    back = character.get_absolute_url()
    return prompt(request, form, perform, title=f"{character.name}’s respec", button="Save", back=back)

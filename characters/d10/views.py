"""Tiers and core levels, which only the d10 system has."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from campaign import limits
from campaign.access import TableRequest, at_table
from campaign.engine import core_levels
from campaign.models import SystemName
from campaign.prompts import posted, prompt
from characters import access
from characters.d10 import boosts, grants
from characters.d10.forms import BoostForm, CoreLevelForm, GrantForm
from characters.forms import RetireForm
from characters.models import CoreLevel
from characters.services import lists
from characters.systems import load_d10_sheet


@at_table(dm=True, system=SystemName.D10)
def grant(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.character_to_edit(request, character_id)

    def perform(data: dict[str, Any]) -> str:
        tier = grants.grant(request.action, character, **data)
        return f"{character.name} is now {tier.label} in {data['skill']}."

    return prompt(
        request,
        GrantForm(posted(request), load_d10_sheet(request.campaign, character)),
        perform,
        title=f"Grant or correct a tier for {character.name}",
        button="Change the tier",
        back=character.get_absolute_url(),
    )


@at_table(system=SystemName.D10)
def boost(request: TableRequest, character_id: int, level: int) -> HttpResponse:
    character = access.character_to_edit(request, character_id)
    sheet = load_d10_sheet(request.campaign, character)
    form = BoostForm(posted(request), sheet)

    def perform(data: dict[str, Any]) -> str:
        core, skill = form.pairs[data["choice"]]
        return f"{boosts.take(request.action, character, level, core, skill).summary}."

    obstacles = {
        skill: core_levels.boost_obstacle(level, skill.name, sheet.tier(skill)) for skill in sheet.skills
    }
    return prompt(
        request,
        form,
        perform,
        title=f"The core level from level {level}",
        button="Take the core level",
        back=character.get_absolute_url(),
        template="characters/d10/boost.html",
        context={"sheet": sheet, "obstacles": obstacles, "cap": core_levels.tier_cap(level)},
    )


def _list_url(request: TableRequest) -> str:
    return reverse("characters:core_levels", args=[request.campaign.pk])


@at_table(dm=True, system=SystemName.D10)
def list_core_levels(request: TableRequest) -> HttpResponse:
    cores = request.campaign.core_levels.order_by("retired", "folded_name").prefetch_related("skills")
    covered = {skill.pk for core in cores if not core.retired for skill in core.skills.all()}
    uncovered = request.campaign.skills.filter(retired=False).exclude(pk__in=covered)
    return render(request, "characters/d10/core_levels.html", {"cores": cores, "uncovered": uncovered})


@at_table(dm=True, system=SystemName.D10)
def edit_core_level(request: TableRequest, core_id: int | None = None) -> HttpResponse:
    campaign = request.campaign
    core = (
        CoreLevel(campaign=campaign)
        if core_id is None
        else get_object_or_404(campaign.core_levels, pk=core_id)
    )

    def perform(changes: dict[str, Any]) -> None:
        lists.save_item(core, "core level", limits.CORE_LEVELS)
        if "skills" in changes:
            core.skills.set(changes["skills"])

    title = "Edit the core level" if core_id else "New core level"
    form = CoreLevelForm(posted(request), core)
    return prompt(request, form, perform, title=title, button="Save", back=_list_url(request))


@at_table(dm=True, system=SystemName.D10)
def retire_core_level(request: TableRequest, core_id: int) -> HttpResponse:
    core = get_object_or_404(request.campaign.core_levels, pk=core_id)

    def perform(data: dict[str, Any]) -> None:
        core.retired = data["retired"]
        core.save(update_fields=["retired"])

    form = RetireForm(posted(request), initial={"retired": core.retired})
    return prompt(request, form, perform, title=core.name, button="Save", back=_list_url(request))

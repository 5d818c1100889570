"""The DM's list of skills."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaign import access
from campaign.access import TableRequest, at_table
from campaign.models import Skill
from campaign.prompts import posted, prompt
from characters.forms import ConfirmedRetireForm
from characters.services import lists
from characters.systems import system_of


def _list_url(request: TableRequest) -> str:
    return reverse("characters:skills", args=[request.campaign.pk])


@at_table(dm=True)
def list_skills(request: TableRequest) -> HttpResponse:
    return render(
        request,
        "characters/skills.html",
        {"skills": request.campaign.skills.order_by("retired", "folded_name")},
    )


@at_table(dm=True)
def edit(request: TableRequest, skill_id: int | None = None) -> HttpResponse:
    skill = Skill(campaign=request.campaign) if skill_id is None else access.skill(request, skill_id)
    return prompt(
        request,
        system_of(request.campaign).skill_form(posted(request), skill),
        lambda _: lists.save_skill(skill),
        title="Edit the skill" if skill_id else "New skill",
        button="Save",
        back=_list_url(request),
    )


@at_table(dm=True)
def retire(request: TableRequest, skill_id: int) -> HttpResponse:
    skill = access.skill(request, skill_id)
    form = ConfirmedRetireForm(posted(request), initial={"retired": skill.retired})

    def perform(data: dict[str, Any]) -> None:
        with lists.sheets_following(request.action, form.reason(skill), form.confirm):
            lists.retire_skill(skill, **data)

    return prompt(request, form, perform, title=skill.name, button="Save", back=_list_url(request))

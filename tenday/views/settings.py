"""The DM's settings for the campaign as a whole."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaign.access import TableRequest, at_table
from campaign.editing import KeepsEdits
from campaign.engine.calendar import LAST_DAY, MOST_DAYS_AT_ONCE
from campaign.fields import WholeNumber, name_field
from campaign.models import SystemName
from campaign.prompts import posted, prompt
from tenday import campaigns


class CampaignForm(KeepsEdits, forms.Form):
    name = name_field()
    day = WholeNumber(
        label="Today is day",
        min_value=0,
        max_value=LAST_DAY,
        help_text="This only corrects the date. To let days go by, pass time at the table.",
    )


class ArchiveForm(forms.Form):
    archived = forms.BooleanField(required=False)


class DaysForm(forms.Form):
    days = WholeNumber(min_value=1, max_value=MOST_DAYS_AT_ONCE, steps=True, initial=1)


def _overview_url(request: TableRequest) -> str:
    return reverse("settings", args=[request.campaign.pk])


@at_table(dm=True)
def overview(request: TableRequest) -> HttpResponse:
    return render(request, "tenday/settings.html")


@at_table(dm=True)
def edit(request: TableRequest) -> HttpResponse:
    campaign = request.campaign

    def perform(changes: dict[str, Any]) -> None:
        campaign.name = changes.get("name", campaign.name)
        campaign.save(update_fields=["name"])
        campaigns.set_date(request.action, changes.get("day", campaign.day))

    form = CampaignForm(posted(request), initial={"name": campaign.name, "day": campaign.day})
    return prompt(request, form, perform, title="Name and date", button="Save", back=_overview_url(request))


@at_table(dm=True, even_archived=True)
def archive(request: TableRequest) -> HttpResponse:
    campaign = request.campaign

    def perform(data: dict[str, Any]) -> str:
        campaign.archived = data["archived"]
        campaign.save(update_fields=["archived"])
        return "The campaign is archived." if campaign.archived else "The campaign is open again."

    form = ArchiveForm(posted(request), initial={"archived": campaign.archived})
    return prompt(request, form, perform, title="Archive", button="Save", back=_overview_url(request))


@at_table(dm=True, system=SystemName.D20)
def advance_date(request: TableRequest) -> HttpResponse:
    """With no training to feed, passing time only moves the date."""
    return prompt(
        request,
        DaysForm(posted(request)),
        lambda data: campaigns.advance_date(request.action, **data),
        title="Pass time",
        button="Pass the days",
        back=request.campaign.get_absolute_url(),
    )

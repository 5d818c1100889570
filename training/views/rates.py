"""The settings page of prices and days."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaign.access import TableRequest
from campaign.engine import Tier
from campaign.engine.schedules import BOOK_RATES
from campaign.prompts import posted, prompt
from training.access import for_dms
from training.forms.rates import RateForm
from training.rates import rates_of, set_rate


def _table_url(request: TableRequest) -> str:
    return reverse("training:prices", args=[request.campaign.pk])


@for_dms
def table(request: TableRequest) -> HttpResponse:
    return render(request, "training/prices.html", {"rates": rates_of(request.campaign), "book": BOOK_RATES})


@for_dms
def edit(request: TableRequest, tier: int) -> HttpResponse:
    if tier not in BOOK_RATES:
        raise Http404
    rate = rates_of(request.campaign)[tier]
    return prompt(
        request,
        RateForm(posted(request), tier, rate),
        lambda changes: set_rate(request.campaign, tier, replace(rate, **changes)),
        title=f"Training to {Tier(tier).label}",
        intro="Trainings already approved keep their terms.",
        button="Save",
        back=_table_url(request),
    )


@for_dms
def reset(request: TableRequest) -> HttpResponse:
    def perform(_: dict[str, Any]) -> None:
        request.campaign.rates.all().delete()

    return prompt(
        request,
        forms.Form(posted(request)),
        perform,
        title="Go back to the rulebook’s prices and days",
        intro="Your own figures are lost. Trainings already approved keep their terms.",
        button="Use the rulebook’s",
        back=_table_url(request),
    )

"""The DM's hold on time: passing days, crediting them, and undo."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from campaign.access import TableRequest
from campaign.engine.words import count, number
from campaign.prompts import posted, prompt, show
from characters.models import Character
from characters.systems import load_d10_sheets
from training import access, progress, reports, undoable
from training.access import for_dms, previews_for_dms
from training.forms.days import TENDAY, CreditForm, PassForm
from training.services import days, records
from training.services.days import Doings
from training.services.undo import undo as undo_event
from training.views.requests import overview_url

EVENTS_PER_PAGE = 20


def _pass_form(request: TableRequest) -> PassForm:
    party = Character.objects.party(request.campaign).select_related("place").defer("notes", "private_notes")
    form = PassForm(posted(request), request.member, load_d10_sheets(request.campaign, list(party), ()))
    form.allow_splitting()
    return form


def _outlook(form: PassForm) -> dict[str, Any]:
    if form.is_bound and not form.is_valid():
        return {"days": None, "rows": []}
    span, doings = (form.cleaned_data["days"], form.doings) if form.is_bound else (TENDAY, Doings(form.party))
    return {"days": span, "rows": reports.preview(span, doings, progress.load(doings.resting))}


@for_dms
def pass_days(request: TableRequest) -> HttpResponse:
    form = _pass_form(request)

    def perform(data: dict[str, Any]) -> str:
        event = days.pass_days(request.action, data["days"], form.doings)
        return f"It is day {number(event.day)}.{reports.headline(event)}"

    return prompt(
        request,
        form,
        perform,
        title="Pass time",
        button="Pass the days",
        back=request.campaign.get_absolute_url(),
        template="training/pass_days.html",
        context={"outlook": lambda: _outlook(form)},
    )


@previews_for_dms
def pass_preview(request: TableRequest) -> HttpResponse:
    prefix = "split" if "split" in request.GET else "pass"
    return render(request, "training/pass_preview.html", _outlook(_pass_form(request)) | {"prefix": prefix})


@for_dms
def summary(request: TableRequest, event_id: int) -> HttpResponse:
    event = get_object_or_404(request.campaign.events, kind=records.DAYS, pk=event_id)
    context = {"event": event, "lines": reports.summary(event), "back": request.campaign.get_absolute_url()}
    return show(request, "training/summary.html", context | {"title": "What happened"})


@for_dms
def credit(request: TableRequest, character_id: int) -> HttpResponse:
    sheet = access.sheet_to_edit(request, character_id)
    character = sheet.character

    def perform(data: dict[str, Any]) -> str:
        event = days.credit(request.action, sheet, **data)
        return f"{character.name} got {count(data['days'], 'day')}.{reports.headline(event)}"

    return prompt(
        request,
        CreditForm(posted(request), request.member, character.place),
        perform,
        title=f"Credit days to {character.name}",
        intro="They feed a training whose trainer is there, or else are banked. The date does not move.",
        button="Credit the days",
        back=overview_url(request),
    )


@for_dms
def history(request: TableRequest) -> HttpResponse:
    page = Paginator(undoable.events(request.campaign), EVENTS_PER_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "obstacles": undoable.obstacles(request.campaign, list(page))}
    return render(request, "training/history.html", context)


@for_dms
def undo(request: TableRequest, event_id: int) -> HttpResponse:
    event = get_object_or_404(undoable.events(request.campaign), pk=event_id)
    obstacle = "" if posted(request) is not None else undoable.obstacles(request.campaign, [event])[event.pk]

    def perform(_: dict[str, Any]) -> str:
        undo_event(request.action, event)
        return f"Undone: {event.summary}."

    effects = "Its gold, days, tiers, places and date go back together, and its rolls become void."
    return prompt(
        request,
        forms.Form(posted(request)),
        perform,
        title=f"Undo: {event.summary}",
        intro=f"This cannot be undone now. {obstacle}" if obstacle else effects,
        button="" if obstacle else "Undo",
        back=reverse("training:history", args=[request.campaign.pk]),
    )

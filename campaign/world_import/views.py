from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaign.access import TableRequest, at_table
from campaign.actions import acting
from campaign.engine.errors import Refused
from campaign.engine.settlements import size_of
from campaign.prompts import Done, answer, carry_out, posted
from campaign.world_import.forms import ConfirmForm, UploadForm
from campaign.world_import.importing import Plan, import_places, make_plan


@at_table(dm=True, system="d10", locks=False)
def import_world(request: TableRequest) -> HttpResponse:
    if "places" in request.POST:
        return _confirm(request, ConfirmForm(request.POST))
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        return _preview(request, ConfirmForm.holding(form.cleaned_data["file"]))
    return render(request, "world_import/upload.html", {"form": form})


def _confirm(request: TableRequest, form: ConfirmForm) -> HttpResponse:
    world = reverse("world:list", args=[request.campaign.pk])

    def perform(cleaned: dict[str, Any]) -> Done:
        with acting(request.member) as action:
            return Done(import_places(action, cleaned["places"], form.options()).summary(), world)

    only_looks = request.htmx or "preview" in request.POST
    if not only_looks and (done := carry_out(request, form, perform)):
        return answer(request, done, world)
    return _preview(request, form)


def _preview(request: TableRequest, form: ConfirmForm) -> HttpResponse:
    plan = _plan(request, form)
    has_notes = any(place.notes for place in form.cleaned_data.get("places", ()))
    context = {"form": form, "plan": plan, "has_notes": has_notes, "size_of": size_of}
    return render(request, f"world_import/{'outcome' if request.htmx else 'preview'}.html", context)


def _plan(request: TableRequest, form: ConfirmForm) -> Plan | None:
    if not form.is_valid():
        return None
    try:
        return make_plan(request.campaign, form.cleaned_data["places"], form.options())
    except Refused as refusal:
        form.add_error(None, str(refusal))
        return None

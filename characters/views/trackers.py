from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from campaign.access import TableRequest, at_table
from campaign.engine.words import number
from campaign.prompts import posted, prompt
from characters import access
from characters.forms import StepForm, TrackerForm
from characters.models import Tracker
from characters.services import trackers


def _tracker(request: TableRequest, character_id: int, tracker_id: int | None) -> Tracker:
    character = access.character_to_edit(request, character_id)
    if tracker_id is None:
        return Tracker(character=character)
    return get_object_or_404(character.trackers, pk=tracker_id)


@at_table()
def edit(request: TableRequest, character_id: int, tracker_id: int | None = None) -> HttpResponse:
    tracker = _tracker(request, character_id, tracker_id)
    return prompt(
        request,
        TrackerForm(posted(request), tracker),
        lambda changes: trackers.save(request.action, tracker, changes),
        title=f"{tracker.name}: {number(tracker.value)}" if tracker_id else "New tracker",
        button="Save",
        back=tracker.character.get_absolute_url(),
        template="characters/removable.html",
        context={"removable": bool(tracker_id)},
    )


@at_table()
def step(request: TableRequest, character_id: int, tracker_id: int) -> HttpResponse:
    tracker = _tracker(request, character_id, tracker_id)

    def perform(data: dict[str, Any]) -> str:
        moved = trackers.move(request.action.event("tracker"), tracker, data["amount"])
        return "" if moved == data["amount"] else f"{tracker.name} is at its maximum."

    back = tracker.character.get_absolute_url()
    return prompt(request, StepForm(posted(request)), perform, title=tracker.name, button="Change", back=back)


@at_table()
def remove(request: TableRequest, character_id: int, tracker_id: int) -> HttpResponse:
    tracker = _tracker(request, character_id, tracker_id)
    return prompt(
        request,
        forms.Form(posted(request)),
        lambda _: trackers.remove(request.action, tracker),
        title=f"Remove {tracker.name}?",
        intro="Its changes stay in the history.",
        button="Remove",
        danger=True,
        back=tracker.character.get_absolute_url(),
    )

"""The campaign's front page: what waits for the DM, the party, and the latest rolls."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaign.access import TableRequest, at_table
from campaign.engine.calendar import SPANS
from campaign.models import Campaign
from campaign.prompts import posted, prompt
from characters.models import Character, Status
from characters.systems import load_sheets, system_of
from rolls.models import Kind


@dataclass(frozen=True)
class Step:
    words: str
    url: str
    done: bool


def _checklist(campaign: Campaign, has_characters: bool) -> list[Step]:
    def step(words: str, page: str, done: bool) -> Step:
        return Step(words, reverse(page, args=[campaign.pk]), done)

    steps = [
        step("Invite your players", "campaign:members", campaign.members.count() > 1),
        step("Build a character, or let the players", "characters:new", has_characters),
        step(
            "Roll a skill from a sheet", "characters:list", campaign.entries.filter(kind=Kind.CHECK).exists()
        ),
    ]
    if campaign.has_training:
        steps.append(step("Add a settlement with trainers", "world:list", campaign.settlements.exists()))
    return [] if all(step.done for step in steps) else steps


@at_table()
def show(request: TableRequest) -> HttpResponse:
    campaign, member = request.campaign, request.member
    at_hand = Character.objects.filter(campaign=campaign.pk, npc=False).exclude(status=Status.RETIRED)
    characters = list(at_hand.select_related("place").defer("notes", "private_notes").order_by("id"))
    party = load_sheets(campaign, [character for character in characters if not character.is_draft])
    system_of(campaign).sheet.load_waiting(party)
    places = {sheet.character.place for sheet in party if sheet.character.status == Status.ACTIVE}
    context = {
        "party": party,
        "drafts": [character for character in characters if character.is_draft],
        "places": list(places),
        "own": [character for character in characters if character.owner_id == member.pk],
        "checklist": _checklist(campaign, bool(characters))
        if member.is_dm and campaign.shows_checklist
        else [],
        "spans": SPANS,
    }
    return render(request, "tenday/table.html", context)


@at_table(dm=True)
def hide_checklist(request: TableRequest) -> HttpResponse:
    campaign = request.campaign

    def perform(_: dict[str, Any]) -> None:
        campaign.shows_checklist = False
        campaign.save(update_fields=["shows_checklist"])

    form, back = forms.Form(posted(request)), campaign.get_absolute_url()
    return prompt(request, form, perform, title="Hide the checklist", button="Hide it", back=back)

"""The DM's view of the whole party's skills. Nothing here writes, so the players cannot tell."""

from dataclasses import dataclass

from django import forms
from django.http import HttpResponse
from django.shortcuts import render

from campaign.access import TableRequest, at_table
from campaign.engine import D20Check, D20Mode, Refused
from campaign.engine.situation import Situation
from campaign.models import Skill, SystemName
from characters.models import Character, Tracker
from characters.sheet import Sheet
from characters.systems import load_sheets, skills_in_use
from rolls.forms.calls import dc_field
from rolls.planning import Attempt, Wish


def _party(request: TableRequest) -> tuple[list[Skill], list[Sheet]]:
    skills = skills_in_use(request.campaign)
    party = Character.objects.party(request.campaign).defer("notes", "private_notes")
    return skills, load_sheets(request.campaign, list(party), skills)


@at_table(dm=True)
def grid(request: TableRequest) -> HttpResponse:
    skills, sheets = _party(request)
    trackers: dict[str, dict[int, Tracker]] = {}
    for tracker in Tracker.objects.filter(character__in=[sheet.character.pk for sheet in sheets]):
        trackers.setdefault(tracker.folded_name, {})[tracker.character_id] = tracker
    return render(
        request, "rolls/grid.html", {"skills": skills, "sheets": sheets, "trackers": trackers.values()}
    )


@dataclass(frozen=True)
class Passive:
    score: int | None
    passed: bool | None


def _passive(sheet: Sheet, skill: Skill, dc: int | None) -> Passive | None:
    try:
        check = Attempt(sheet.campaign, sheet, skill).unaided(Wish(Situation(mode=D20Mode.TAKE_10), dc=dc))
    except Refused:  # Lore with no specialty
        return None
    assert isinstance(check, D20Check)
    result = check.resolve()
    return Passive(result.total, result.degree.passed if result.degree else None)


@at_table(dm=True, system=SystemName.D20)
def passive(request: TableRequest) -> HttpResponse:
    form = forms.Form(request.GET, auto_id="passive_%s")
    form.fields["dc"] = dc_field(request.campaign, required=False)
    dc = form.cleaned_data["dc"] if form.is_valid() else None
    skills, sheets = _party(request)
    rows = [(skill, [_passive(sheet, skill, dc) for sheet in sheets]) for skill in skills]
    return render(request, "rolls/passive.html", {"form": form, "dc": dc, "sheets": sheets, "rows": rows})

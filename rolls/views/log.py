from django.http import HttpResponse
from django.shortcuts import render

from campaign import access
from campaign.access import TableRequest, at_table, number_in_query
from campaign.paging import newest_first
from campaign.spreadsheets import csv_download
from characters.access import character_to_see
from characters.models import Character
from rolls import search, shown
from rolls.systems import rolling_of

PAGE = 25


def _filter(request: TableRequest) -> search.Filter:
    character_id, skill_id = number_in_query(request, "character"), number_in_query(request, "skill")
    outcome = request.GET.get("outcome", "")
    return search.Filter(
        character_to_see(request, character_id) if character_id else None,
        access.skill(request, skill_id) if skill_id else None,
        outcome if outcome in search.OUTCOMES else "",
    )


@at_table()
def page(request: TableRequest) -> HttpResponse:
    member, wanted = request.member, _filter(request)
    entries, older = newest_first(request, search.entries(member, wanted).defer(*shown.NEVER_SHOWN), PAGE)
    sides = rolling_of(request.campaign).sides
    context = {
        "entries": shown.show_all(entries, member),
        "older": older,
        "wanted": wanted,
        "characters": Character.objects.known_to(member).order_by("folded_name").values_list("pk", "name"),
        "skills": request.campaign.skills.values_list("pk", "name"),
        "outcomes": [(key, label) for key, (label, _) in search.OUTCOMES.items()],
        "faces": search.face_counts(member, wanted.character, sides) if wanted.character else None,
    }
    return render(request, "rolls/log.html", context)


@at_table()
def export(request: TableRequest) -> HttpResponse:
    entries = search.entries(request.member, _filter(request)).defer(*shown.NEVER_SHOWN)
    rows = search.spreadsheet_rows(request.member, entries)
    return csv_download(f"{request.campaign.name} log", search.HEADINGS, rows)


@at_table()
def catch_up(request: TableRequest) -> HttpResponse:
    """After a live signal: how far the campaign has moved, and the log if nothing else has."""
    campaign, since = request.campaign, number_in_query(request, "since") or 0
    if "log" in request.GET and campaign.state_revision <= since < campaign.revision:
        response = render(request, "rolls/recent_entries.html")
    else:
        response = HttpResponse(status=204)
    response["Tenday-Revision"], response["Tenday-State"] = campaign.revision, campaign.state_revision
    return response

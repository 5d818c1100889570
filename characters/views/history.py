from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render

from campaign.access import TableRequest, at_table
from campaign.paging import newest_first
from campaign.spreadsheets import csv_download
from characters import access, history
from characters.models import Change, Character

PAGE = 40


def _changes(request: TableRequest, character: Character) -> QuerySet[Change]:
    changes = character.changes.select_related("event").defer("event__summary")
    topic = history.TOPICS.get(request.GET.get("topic", ""))
    return changes.filter(kind__in=topic[1]) if topic else changes


@at_table()
def timeline(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.character_to_see(request, character_id)
    changes, older = newest_first(request, _changes(request, character), PAGE)
    context = {
        "character": character,
        "rows": [history.tell(change) for change in changes],
        "older": older,
        "topics": history.TOPICS,
    }
    return render(request, "characters/timeline.html", context)


@at_table()
def timeline_csv(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.character_to_see(request, character_id)
    rows = history.spreadsheet_rows(_changes(request, character).order_by("id").iterator())
    return csv_download(f"{character.name} timeline", history.HEADINGS, rows)

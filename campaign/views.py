from django.http import HttpResponse
from django.shortcuts import render

from campaign import live, pickers
from campaign.access import TableRequest, at_table
from campaign.models import SystemName


@at_table()
def stream(request: TableRequest) -> HttpResponse:
    return live.stream_response(request.campaign.pk)


@at_table(system=SystemName.D10)
def places(request: TableRequest) -> HttpResponse:
    """A place picker's options, as its search box is typed in."""
    search = request.GET.get("place_search", "")
    found, more = pickers.offered(request.member, search)
    context = {
        "places": found,
        "more": more,
        "chosen": found[0] if found and search else None,
        "nowhere": request.GET.get("nowhere", ""),
    }
    return render(request, "campaign/place_options.html", context)

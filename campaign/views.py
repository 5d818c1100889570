from django.http import HttpResponse
from django.shortcuts import render

from campaign import live, pickers
from campaign.access import TableRequest, at_table, number_in_query
from campaign.models import SystemName


@at_table()
def stream(request: TableRequest) -> HttpResponse:
    return live.stream_response(request.campaign.pk)


@at_table(system=SystemName.D10)
def places(request: TableRequest) -> HttpResponse:
    """A place picker's options, as its search box is typed in or more are asked for."""
    search, nowhere = request.GET.get("search", ""), request.GET.get("nowhere", "")
    offer = pickers.offered(request.member, nowhere, search, number_in_query(request, "skip") or 0)
    chosen = offer.best_match if search else None
    context = {"offer": offer, "chosen": chosen, "nowhere": nowhere}
    return render(request, "campaign/place_options.html", context)

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaign.access import Gone, TableRequest
from rolls.models import Entry


def entry_to_see(request: TableRequest, entry_id: int) -> Entry:
    return get_object_or_404(Entry.objects.known_to(request.member), pk=entry_id)


def runs(request: TableRequest, entry: Entry) -> bool:
    if entry.character:
        return entry.character.is_run_by(request.member)
    return request.member.is_dm or entry.roller_id == request.member.pk


def own_entry(request: TableRequest, entry_id: int) -> Entry:
    """A roll of one's own, or the part of a call that waits for one's character."""
    asked = Entry.objects.filter(campaign=request.campaign.pk, character__owner=request.member, waiting=True)
    entries = Entry.objects.known_to(request.member) | asked
    entry = get_object_or_404(entries.select_related("character", "skill", "call"), pk=entry_id)
    if not runs(request, entry):
        raise PermissionDenied("Only its roller or a DM can do that.")
    return entry


def own_part(request: TableRequest, entry_id: int) -> Entry:
    try:
        part = own_entry(request, entry_id)
    except Http404:
        raise Gone("That check is not waiting for you. The DM may have withdrawn it.") from None
    if not part.call_id:
        raise Http404
    return part

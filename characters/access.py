"""Loading a character and authorising its use are one call."""

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from campaign.access import TableRequest
from characters.models import Character


def character_to_see(request: TableRequest, character_id: int, *related: str) -> Character:
    characters = Character.objects.known_to(request.member)
    return get_object_or_404(characters.select_related(*related) if related else characters, pk=character_id)


def character_to_edit(request: TableRequest, character_id: int, *related: str) -> Character:
    character = character_to_see(request, character_id, *related)
    if not character.is_run_by(request.member):
        raise PermissionDenied(f"Only {character.name}’s player or a DM can do that.")
    return character

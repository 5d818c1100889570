"""Making characters, editing them, and their standing in the campaign."""

from typing import Any

from campaign import limits
from campaign.actions import Action
from campaign.engine.errors import Refused
from campaign.models import Campaign, Event, Member
from characters import ledger
from characters.models import Change, Character, Status
from characters.services import levels
from characters.sheet import Sheet
from characters.systems import system_of

STARTING_POSITION = "Starting position"


def blank_sheet(campaign: Campaign, owner: Member | None, *, npc: bool = False) -> Sheet:
    """A sheet for a character that is not saved yet, without its skills."""
    kind = system_of(campaign).sheet
    character = Character(
        campaign=campaign,
        owner=None if npc else owner,
        npc=npc,
        status=Status.ACTIVE if npc else Status.DRAFT,
        abilities=dict.fromkeys(kind.abilities.names, 0),
    )
    return kind(campaign, character, [])


def save_sheet(action: Action, sheet: Sheet, changes: dict[str, Any], reason: str) -> Event:
    """Save the fields that both systems share, making the character if it is new."""
    character = sheet.character
    if not character.pk and action.campaign.characters.count() >= limits.CHARACTERS:
        raise Refused(f"A campaign holds at most {limits.CHARACTERS} characters.")
    former_name, former_scores = character.name, character.abilities
    character.name = changes.get("name", character.name)
    character.description = changes.get("description", character.description)
    character.abilities = {key: changes.get(key, score) for key, score in former_scores.items()}
    sheet.abilities.check(character.abilities)
    character.save()

    event = action.event("edit")
    if former_name not in ("", character.name):
        ledger.record(event, character, Change.Kind.OTHER, f"Renamed from {former_name}", reason=reason)
    for key, name in sheet.abilities.names.items():
        score = character.abilities[key]
        if amount := score - former_scores[key]:
            ledger.record(
                event, character, Change.Kind.ABILITY, name, amount=amount, balance=score, reason=reason
            )
    if "gold" in changes:
        ledger.change_gold(event, character, changes["gold"] - character.gold, reason)
    if "level" in changes:
        levels.change(event, sheet, changes["level"], reason)
    return event


def save_notes(character: Character, changes: dict[str, str]) -> None:
    for name, text in changes.items():
        setattr(character, name, text)
    character.save(update_fields=list(changes))


def accept(action: Action, character: Character) -> None:
    if not character.is_draft:
        raise Refused(f"{character.name} has already been accepted.")
    character.status = Status.ACTIVE
    character.save(update_fields=["status"])
    event = action.event("accept")
    ledger.record(event, character, Change.Kind.OTHER, "Accepted into the campaign")
    ledger.notify(event, character, f"The DM accepted {character.name}.")


def discard(character: Character) -> None:
    if not character.is_draft:
        raise Refused(
            f"{character.name} is part of the campaign’s history now. Retire the character instead."
        )
    character.delete()


def set_status(action: Action, character: Character, status: str, reason: str = "") -> None:
    if character.is_draft:
        raise Refused(f"{character.name} is a draft until the DM accepts it.")
    if status != character.status:
        character.status = status
        character.save(update_fields=["status"])
        ledger.record(action.event("status"), character, Change.Kind.OTHER, f"Now {status}", reason=reason)


def hand_over(action: Action, character: Character, owner: Member | None) -> None:
    if character.npc:
        raise Refused("An NPC stays with the DM.")
    if owner == character.owner:
        return
    character.owner = owner
    character.save(update_fields=["owner"])
    event = action.event("hand over")
    ledger.record(event, character, Change.Kind.OTHER, f"Handed to {owner or 'the DM'}")
    ledger.notify(event, character, f"{character.name} is yours to play.")

from collections.abc import Sequence

from campaign.actions import Action
from campaign.engine.abilities import MOST_LEVEL, check_level
from campaign.engine.errors import Refused
from campaign.models import Event
from characters import ledger
from characters.models import Change, Character
from characters.sheet import Sheet


def record(event: Event, character: Character, level: int, reason: str) -> None:
    """Only the number and its history. The caller sees to what follows from it."""
    check_level(level)
    if amount := level - character.level:
        character.level = level
        character.save(update_fields=["level"])
        ledger.record(event, character, Change.Kind.LEVEL, amount=amount, balance=level, reason=reason)


def change(event: Event, sheet: Sheet, level: int, reason: str) -> None:
    character = sheet.character
    former = character.level
    if level == former:
        return
    record(event, character, level, reason)
    sheet.follow_level(event, former)
    if not character.is_draft:
        waiting = f" {sheet.waiting}." if sheet.waiting else ""
        ledger.notify(event, character, f"{character.name} is now level {level}.{waiting}")


def set_level(action: Action, sheet: Sheet, level: int, reason: str = "") -> None:
    change(action.event("level"), sheet, level, reason)


def level_up(action: Action, sheets: Sequence[Sheet], levels: int, reason: str = "") -> None:
    event = action.event("level")
    for sheet in sheets:
        character = sheet.character
        if character.level + levels > MOST_LEVEL:
            raise Refused(f"{character.name} is level {character.level}, and {MOST_LEVEL} is the highest.")
        change(event, sheet, character.level + levels, reason)

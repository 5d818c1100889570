"""Writing to the log."""

from typing import Any

import msgspec

from campaign.actions import Action
from campaign.engine import Check, Result, hidden_dc
from campaign.models import Event, Skill
from characters.models import Character
from rolls.models import Entry, Kind


def draft(
    action: Action,
    kind: str,
    character: Character | None = None,
    skill: Skill | None = None,
    /,
    **fields: Any,
) -> Entry:
    """An entry that is not saved yet."""
    names = {"name": character.name if character else "", "subject": skill.name if skill else ""}
    return Entry(
        campaign=action.campaign,
        kind=kind,
        author=action.author,
        character=character,
        npc=bool(character and character.npc),
        skill=skill,
        **{"day": action.campaign.day} | names | fields,
    )


def fill_dice(entry: Entry, result: Result) -> Entry:
    entry.result_data = msgspec.to_builtins(result)
    entry.faces = " ".join(map(str, result.faces + result.again))
    return entry


def fill(entry: Entry, check: Check, result: Result) -> Entry:
    entry.check_data, entry.dc = check.to_dict(), check.dc
    entry.degree = hidden_dc.verdict(check, result) or ""
    return fill_dice(entry, result)


def notice(
    action: Action, event: Event, text: str, tag: str, character: Character | None = None, **fields: Any
) -> Entry:
    """A line for the whole table, not saved yet. It follows the `character`'s name, if one is given."""
    return draft(action, Kind.NOTICE, character, event=event, note=text, subject=tag, **fields)


def training_check(
    action: Action, event: Event, character: Character, skill: Skill, check: Check, result: Result, day: int
) -> Entry:
    """Not saved yet, so that many days' checks can be written together, in order."""
    return fill(draft(action, Kind.TRAINING, character, skill, event=event, day=day), check, result)


def void_event(event: Event, reason: str) -> None:
    event.entries.update(void_reason=reason)


def note_what_waits(action: Action) -> None:
    """Call after asking for a part of a call, or after one stops waiting: the prompts on the pages change."""
    campaign = action.campaign
    campaign.awaits_rolls = campaign.entries.filter(waiting=True).exists()
    campaign.save(update_fields=["awaits_rolls"])
    action.redraw_pages()

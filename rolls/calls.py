"""Checks that the DM calls for: from each of several characters, opposed, or as a group with a leader."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec

from campaign.actions import Action
from campaign.engine import D20Check, Refused, Winner, choose_leader, opposed_winner, require_helpers
from campaign.engine.groups import HELP_DC
from campaign.engine.situation import Situation
from campaign.models import Skill
from characters.models import Character
from characters.sheet import Sheet
from characters.systems import load_sheets
from rolls import log
from rolls.models import Audience, Entry, Kind
from rolls.planning import Attempt, Wish

TIE_REROLLED = "A tie, rolled again"


@dataclass(frozen=True)
class Call:
    characters: Sequence[Character]
    skill: Skill
    dc: int | None = None
    dc_hidden: bool = False
    audience: str = Audience.EVERYONE
    terms: Situation = field(default_factory=Situation)
    note: str = ""


@dataclass(frozen=True)
class Side:
    """A character's skill, or a name with a bare number."""

    character: Character | None = None
    skill: Skill | None = None
    name: str = ""
    base: int = 0
    terms: Situation = field(default_factory=Situation)


def _open(action: Action, kind: str, skill: Skill | None = None, **fields: Any) -> Entry:
    call = log.draft(action, kind, None, skill, **fields)
    call.save()
    return call


def _ask(action: Action, call: Entry, side: Side, sheet: Sheet | None = None, **fields: Any) -> None:
    shared = {
        "call": call,
        "waiting": True,
        "audience": call.audience,
        "dc": call.dc,
        "dc_hidden": call.dc_hidden,
    }
    part = log.draft(action, Kind.CHECK, side.character, side.skill, **shared | fields)
    part.terms_data = msgspec.to_builtins(side.terms)
    if not side.character:
        part.name, part.base = side.name, side.base
    # Refuse now what the player could not roll later.
    attempt = (
        Attempt(action.campaign, sheet, side.skill, part)
        if sheet
        else Attempt.answering(action.campaign, part)
    )
    attempt.unaided(Wish())
    part.save()


def _open_call(action: Action, kind: str, call: Call) -> Entry:
    return _open(
        action, kind, call.skill, dc=call.dc, dc_hidden=call.dc_hidden, audience=call.audience, note=call.note
    )


def call_each(action: Action, call: Call) -> Entry:
    entry = _open_call(action, Kind.EACH, call)
    for sheet in load_sheets(action.campaign, call.characters, [call.skill]):
        _ask(action, entry, Side(sheet.character, call.skill, terms=call.terms), sheet)
    log.note_what_waits(action)
    return entry


def call_group(
    action: Action, call: Call, leader: Character | None = None, most_helpers: int | None = None
) -> Entry:
    sheets = load_sheets(action.campaign, call.characters, [call.skill])
    checks = {
        sheet.character: check for sheet in sheets if isinstance(check := sheet.check(call.skill), D20Check)
    }
    leader = choose_leader(checks, leader)
    require_helpers(len(checks) - 1, most_helpers)
    entry = _open_call(action, Kind.LED, call)
    for sheet in sheets:
        role: dict[str, Any] = (
            {"leads": True} if sheet.character == leader else {"dc": HELP_DC, "dc_hidden": False}
        )
        _ask(action, entry, Side(sheet.character, call.skill, terms=call.terms), sheet, **role)
    log.note_what_waits(action)
    return entry


def call_opposed(action: Action, first: Side, second: Side, audience: str = Audience.EVERYONE) -> Entry:
    if first.character and first.character == second.character:
        raise Refused("Choose two different sides.")
    entry = _open(action, Kind.OPPOSED, audience=audience)
    _ask(action, entry, first, leads=True)
    _ask(action, entry, second)
    log.note_what_waits(action)
    return entry


def ask_again(action: Action, part: Entry, dc: int | None = None) -> None:
    """Put a fresh part in the place of one that is about to be made void."""
    call = part.call
    assert call
    if (
        call.kind == Kind.LED
        and not part.leads
        and call.parts.filter(leads=True, waiting=False, void_reason="")
    ):
        raise Refused("The leader has rolled with this help. Make the leader’s roll void first.")
    if call.kind == Kind.OPPOSED:
        Entry.objects.filter(pk=call.pk).update(note="")
    side = Side(part.character, part.skill, part.name, part.base, part.terms)
    _ask(action, call, side, leads=part.leads, dc=dc or part.dc, dc_hidden=part.dc_hidden)


def may_leave_out(call: Entry, part: Entry) -> bool:
    return part.waiting and not part.leads and call.kind != Kind.OPPOSED


def leave_out(action: Action, part: Entry) -> None:
    if not (part.call and may_leave_out(part.call, part)):
        raise Refused("Only a participant or helper who has yet to roll can be left out.")
    part.delete()
    log.note_what_waits(action)


def winner(sides: Sequence[Entry]) -> Winner | None:
    """Of an opposed check's two standing parts, first side first. None while one has yet to roll."""
    if len(sides) != 2 or any(side.waiting for side in sides):
        return None
    return opposed_winner(sides[0].result, sides[1].result)


def _tied_sides(call: Entry) -> list[Entry]:
    sides = list(call.parts.filter(void_reason="").order_by("-leads"))
    if call.kind != Kind.OPPOSED or call.note or winner(sides) is not Winner.TIE:
        raise Refused("There is no tie waiting here.")
    return sides


def reroll_tie(action: Action, call: Entry) -> None:
    for side in _tied_sides(call):
        ask_again(action, side)
        side.void_reason = TIE_REROLLED
        side.save(update_fields=["void_reason"])
        side.spends.all().delete()
    log.note_what_waits(action)


def rule_mixed(action: Action, call: Entry, note: str) -> None:
    _tied_sides(call)
    call.note = note
    call.save(update_fields=["note"])
    action.redraw_pages()

"""Checking one entry of a file's log, so that every page can draw it and every ruling can act on it."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import msgspec

from campaign.engine import Check, Mark, Modifier, PoolCheck, Refused, Result, check_from_dict
from campaign.engine.situation import Situation
from campaign.models import Campaign
from rolls.filters import SYMBOLS
from rolls.models import CALLS, Kind
from rolls.systems import rolling_of
from tenday.transfer.tables import D10


def check_entry(entry: Any, system: str) -> None:
    """Also turns its JSON fields into the text to be stored, which takes far less memory."""
    _check_kind(entry, system)
    check = None
    if entry.check_data is not None:
        check, entry.check_data = _check(entry.check_data, system)
    if entry.terms_data is not None:
        entry.terms_data = _terms(entry.terms_data, system)
    result = msgspec.convert(entry.result_data, Result | None, from_attributes=True)
    if result:
        _check_result(result, check)
        if result.automatic and entry.dc is None:
            raise Refused("a pass with no roll needs a DC")
        entry.result_data = _text(result)
    if entry.faces != " ".join(map(str, result.faces + result.again if result else ())):
        raise Refused("its faces are not those of its result")


def _text(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _check_kind(entry: Any, system: str) -> None:
    is_part = entry.call is not None
    if entry.waiting and not is_part:
        raise Refused("only a part of a called check can be waiting")
    if is_part and entry.kind != Kind.CHECK:
        raise Refused("a part of a called check must be a check")
    if entry.kind == (Kind.LED if system == D10 else Kind.TRAINING):
        raise Refused(f"the {system} system has no entries of the kind “{entry.kind}”")
    has_check = entry.kind in (Kind.CHECK, Kind.TRAINING) and not entry.waiting
    has_result = has_check or entry.kind == Kind.DICE
    if (entry.check_data is not None, entry.result_data is not None) != (has_check, has_result):
        raise Refused(f"its check and result do not fit an entry of the kind “{entry.kind}”")


@lru_cache(maxsize=2_000)
def _check(data: msgspec.Struct, system: str) -> tuple[Check, str]:
    check = check_from_dict(({} if system == D10 else {"bonuses": ()}) | msgspec.to_builtins(data))
    return check, _text(check.to_dict())


@lru_cache(maxsize=200)
def _terms(data: Any, system: str) -> str:
    modifiers = tuple(Modifier(**msgspec.structs.asdict(each)) for each in data.modifiers)
    terms = replace(msgspec.convert(data, Situation, from_attributes=True), modifiers=modifiers)
    campaign = Campaign(system=system)
    terms.applied_to(rolling_of(campaign).bare.check(campaign, 1))
    return _text(terms)


def _check_result(result: Result, check: Check | None) -> None:
    if result.automatic != (result.total is None):
        raise Refused("a result has a total unless it was passed with no roll")
    if result.automatic and not (isinstance(check, PoolCheck) and check.automatic):
        raise Refused("that check cannot be passed with no roll")
    if check and not result.automatic and len(result.faces) != check.dice:
        raise Refused(f"its check has {check.dice} dice, and its result {len(result.faces)}")
    if sorted(die.face for die in result.dice) != sorted(result.faces + result.again):
        raise Refused("its dice are not those of its faces")
    for die in result.dice:
        scores = die.worth and die.mark not in (Mark.PLAIN, Mark.DROPPED)
        if not 1 <= die.face <= die.sides or (scores and die.worth not in SYMBOLS):
            raise Refused("one of its dice cannot fall that way")


def check_call(call: Any, parts: list[Any]) -> None:
    """`parts` are the entries that name `call` as theirs."""
    if call.kind not in CALLS:
        raise Refused("it has parts, but is not a called check")
    standing = [part for part in parts if not part.void_reason]
    leaders = sum(part.leads for part in standing)
    if call.kind == Kind.OPPOSED and (len(standing) > 2 or any(part.dc for part in (call, *parts))):
        raise Refused("an opposed check has two sides and no DC")
    if call.kind == Kind.LED and standing and leaders != 1:
        raise Refused("a group check has one leader")
    if call.dc and any(part.dc is None for part in standing):
        raise Refused("it has a DC, and one of its parts has none")

"""The type of each row in a file, built from its model, so that msgspec checks it while reading.

A value that is empty (null, false, 0, "" or []) is left out of the file wherever empty is also its default.
"""

import dataclasses
from datetime import datetime
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

from django.db import models
from msgspec import Meta, Struct, defstruct

from campaign import limits
from campaign.engine import D20Check, PoolCheck, Result
from campaign.engine.calendar import LAST_DAY
from campaign.engine.modifiers import MAX_AMOUNT, MAX_TARGET, MIN_TARGET
from campaign.engine.money import MOST_GOLD
from campaign.engine.situation import Situation
from campaign.engine.trackers import MOST_VALUE
from campaign.models import Campaign, Event
from characters.models import Change, Character, Notice
from characters.systems import SYSTEMS
from rolls.models import Entry
from rolls.systems import SYSTEMS as ROLLING
from tenday.transfer.tables import D10, Table

Name = Annotated[str, Meta(max_length=limits.NAME)]
LONGEST_LIST = 1_000
# Tenday writes these texts itself, and one may name every character of the party.
NARRATED = (Event, Change, Notice, Entry)
LONGEST_NARRATION = 200_000
# Each is within its column's type, with room left to add to it.
LARGEST = {"SmallIntegerField": 10**4, "IntegerField": 10**9, "BigIntegerField": 10**15}
# The ranges that forms and the engine keep, and the database does not.
RANGES = {
    **dict.fromkeys(("dice", "one_die", "sweep", "bonus"), (-MAX_AMOUNT, MAX_AMOUNT)),
    "day": (0, LAST_DAY),
    "days": (0, LARGEST["IntegerField"]),
    "maximum": (0, MOST_VALUE),
    "offered_gold": (0, MOST_GOLD),
    "target": (MIN_TARGET, MAX_TARGET),
}


@cache
def row_type(table: Table, system: str, *, by_name: bool = False) -> Any:
    """With `by_name`, a row of a character's file: it has no ids, and names what it refers to."""
    reference = Name if by_name else int
    columns: list[Any] = [] if by_name or table.model is Campaign else [("id", int)]
    for field in table.fields:
        if by_name and field.related_model in (Character, Event):
            continue
        kind = reference if field.is_relation else _value_type(field, system)
        columns.append(_column(field.name, kind | None if field.null else kind, _default(field)))
    references = Annotated[tuple[reference, ...], Meta(max_length=LONGEST_LIST)]  # type: ignore[valid-type]
    columns += [(field.name, references, ()) for field in table.lists]
    if table.model is Character and not by_name:
        columns.append(("player", Name, ""))
    return _struct(table.name, columns)


def _struct(name: str, columns: list[Any], *, frozen: bool = False) -> type[Struct]:
    return defstruct(
        name, columns, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, frozen=frozen, gc=False
    )


def _column(name: str, kind: Any, default: Any) -> tuple[Any, ...]:
    return (name, kind) if default is dataclasses.MISSING or default else (name, kind, default)


def _default(field: Any) -> Any:
    if field.has_default():
        return dataclasses.MISSING if callable(field.default) else field.default
    if field.null:
        return None
    return "" if field.blank else dataclasses.MISSING


def _value_type(field: Any, system: str) -> Any:
    match field.get_internal_type():
        case "BooleanField":
            return bool
        case "DateTimeField":
            return Annotated[datetime, Meta(tz=True)]
        case "JSONField":
            return _json_type(field.name, system)
        case "CharField" | "TextField":
            return _text_type(field, system)
        case kind:
            least, most = _range(field, system, LARGEST[kind])
            return Annotated[int, Meta(ge=least, le=most)]


def _text_type(field: Any, system: str) -> Any:
    choices = [str(value) for value, _ in field.flatchoices]
    if field.name in ("ability", "second_ability"):
        choices = list(SYSTEMS[system].sheet.abilities.names)
    if choices:
        return Literal[tuple(choices + [""] * field.blank)]
    narrated = field.model in NARRATED and isinstance(field, models.TextField)
    longest = LONGEST_NARRATION if narrated else field.max_length
    return Annotated[str, Meta(min_length=0 if field.blank else 1, max_length=longest)]


def _range(field: Any, system: str, largest: int) -> tuple[int, int]:
    for constraint in field.model._meta.constraints:
        if constraint.name.endswith("_in_range"):
            bounds = dict(constraint.condition.children)
            if f"{field.name}__gte" in bounds:
                return bounds[f"{field.name}__gte"], bounds[f"{field.name}__lte"]
    if field.name == "dc":
        return 1, ROLLING[system].most_dc
    return RANGES.get(field.name, (-largest, largest))


def _json_type(name: str, system: str) -> Any:
    if name == "abilities":
        return dict[str, int]
    check = PoolCheck if system == D10 else D20Check
    kinds: dict[str, Any] = {"check_data": check, "result_data": Result, "terms_data": Situation}
    return mirror(kinds[name])


@cache
def mirror(kind: Any) -> Any:
    """One of the engine's types, with bounds on its every text, number and list."""
    if dataclasses.is_dataclass(kind) and isinstance(kind, type):
        hints = get_type_hints(kind)
        columns = [
            _column(each.name, mirror(hints[each.name]), each.default) for each in dataclasses.fields(kind)
        ]
        return _struct(kind.__name__, columns, frozen=True)
    if get_origin(kind) is UnionType:
        return mirror(get_args(kind)[0]) | None
    if get_origin(kind) is tuple:
        item = mirror(get_args(kind)[0])
        return Annotated[tuple[item, ...], Meta(max_length=LONGEST_LIST)]  # type: ignore[valid-type]
    if kind is str:
        return Annotated[str, Meta(max_length=limits.NOTE)]
    return Annotated[int, Meta(ge=-MOST_VALUE, le=MOST_VALUE)] if kind is int else kind

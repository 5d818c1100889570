"""A character's file: the sheet as it stands, naming what it refers to. No history travels with it."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import IO, Annotated, Any

import msgspec
from django.db import models

from campaign import limits
from campaign.engine import core_levels
from campaign.engine.abilities import MOST_LEVEL
from campaign.engine.errors import Refused
from campaign.engine.words import fold
from campaign.models import Campaign, Member, SystemName
from characters.models import Character, CoreLevelTaken, Effect, Proficiency, Tracker
from characters.systems import system_of
from tenday.hosting.schema import snapshot
from tenday.transfer.files import CHARACTER, VERSION, Header, content_of, damaged, reading
from tenday.transfer.shapes import row_type
from tenday.transfer.tables import TABLE_OF

# Each list of the file: the name that a Character has for it, its model, and how many it can hold.
PARTS: dict[str, tuple[type[models.Model], int]] = {
    "proficiencies": (Proficiency, limits.SKILLS),
    "trackers": (Tracker, limits.TRACKERS),
    "effects": (Effect, limits.EFFECTS),
    "core_levels": (CoreLevelTaken, len(core_levels.reached(MOST_LEVEL))),
}


class _Heading(Header):
    system: SystemName


def _shape(model: type[models.Model], system: str) -> Any:
    return row_type(TABLE_OF[model], system, by_name=True)


@cache
def _file_type(system: str) -> Any:
    lists: list[Any] = [
        (name, Annotated[list[_shape(model, system)], msgspec.Meta(max_length=most)])  # type: ignore[misc]
        for name, (model, most) in PARTS.items()
    ]
    columns = [("character", _shape(Character, system)), *lists]
    return msgspec.defstruct("CharacterFile", columns, bases=(_Heading,), forbid_unknown_fields=True)


def write_character(character_id: int, member: Member) -> bytes:
    system = member.campaign.system
    with snapshot():
        character = Character.objects.get(pk=character_id)
        if character.place and character.place.hidden and not member.is_dm:
            character.place = None
        parts = {name: _rows(model, character, system) for name, (model, _) in PARTS.items()}
        file = _file_type(system)(CHARACTER.name, VERSION, system, _row(character, system), **parts)
    return msgspec.json.format(msgspec.json.encode(file)) + b"\n"


def _rows(model: type[models.Model], character: Character, system: str) -> list[Any]:
    table = TABLE_OF[model]
    related = (field.name for field in (*table.references, *table.lists) if field.name != "character")
    rows = model._base_manager.filter(character=character).prefetch_related(*related).order_by("pk")
    return [_row(row, system) for row in rows]


def _row(instance: models.Model, system: str) -> Any:
    shape = _shape(type(instance), system)
    return shape(**{name: _by_name(getattr(instance, name)) for name in shape.__struct_fields__})


def _by_name(value: Any) -> Any:
    if isinstance(value, models.Manager):
        return tuple(str(each) for each in value.all())
    return str(value) if isinstance(value, models.Model) else value


def read_character(file: IO[bytes], campaign: Campaign) -> Any:
    content = content_of(file, CHARACTER)
    with reading("its heading"):
        system = msgspec.json.decode(content, type=_Heading).system
    if system != campaign.system:
        raise Refused(f"That is a {system} character, and this is a {campaign.system} campaign.")
    with reading("the sheet"):
        sheet = msgspec.json.decode(content, type=_file_type(campaign.system))
        system_of(campaign).sheet.abilities.check(sheet.character.abilities)
    if not all(fold(each.name) for each in (sheet.character, *sheet.trackers, *sheet.effects)):
        raise damaged("the sheet", "a name is blank")
    _check_distinct("skills", (fold(each.skill) for each in sheet.proficiencies))
    _check_distinct("trackers", (fold(each.name) for each in sheet.trackers))
    _check_distinct("core levels", (each.level for each in sheet.core_levels))
    if not {each.level for each in sheet.core_levels} <= set(core_levels.reached(sheet.character.level)):
        raise damaged("its core levels", "one comes from a level that brings none, or is not yet reached")
    return sheet


def _check_distinct(part: str, keys: Iterable[object]) -> None:
    for key, times in Counter(keys).items():
        if times > 1:
            raise damaged(f"its {part}", f"{key} is there twice")

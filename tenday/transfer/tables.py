"""The tables that make up a campaign. Their columns come from the models."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db import models

from campaign import limits
from campaign.models import Campaign, Event, Member, Settlement, Skill, SystemName
from campaign.models.base import Named
from characters.models import (
    Change,
    Character,
    CharacterClass,
    CoreLevel,
    CoreLevelTaken,
    Effect,
    Notice,
    Proficiency,
    Race,
    Specialty,
    Tracker,
)
from rolls.models import Entry, Spend
from training.models import Bank, HouseRate, Passage, Step, Trainer, TrainerRank, Training

MOST_ROWS = 500_000
D10, D20 = SystemName.D10, SystemName.D20
# The content of a file: for each model, its rows by their ids.
Rows = dict[type[models.Model], dict[int, Any]]


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    model: type[models.Model]
    most: int = MOST_ROWS
    # The one system that has this table.
    system: str = ""

    @cached_property
    def fields(self) -> list[Any]:
        """Not what is derived from other fields, nor what names this server's campaign or members."""
        return [
            field
            for field in self.model._meta.concrete_fields
            if field.editable and not field.primary_key and field.related_model not in (Campaign, Member)
        ]

    @cached_property
    def lists(self) -> list[Any]:
        return list(self.model._meta.many_to_many)

    @cached_property
    def references(self) -> list[Any]:
        return [field for field in self.fields if field.is_relation]

    @cached_property
    def is_named(self) -> bool:
        return issubclass(self.model, Named)

    def rows_of(self, campaign_id: int) -> models.QuerySet[Any]:
        return self.model._base_manager.filter(**{path_to_campaign(self.model): campaign_id}).order_by("pk")


def path_to_campaign(model: type[models.Model]) -> str:
    """The lookup that leads from a row, through what owns it, to its campaign."""
    if model is Campaign:
        return "pk"
    owner: Any = next(
        field
        for field in model._meta.concrete_fields
        if field.remote_field and field.remote_field.on_delete is models.CASCADE and not field.null
    )
    return f"{owner.name}__{path_to_campaign(owner.related_model)}"


SETTINGS = Table("campaign", Campaign)
# A table comes after the one that owns its rows.
TABLES = (
    Table("skills", Skill, limits.SKILLS),
    Table("settlements", Settlement, limits.SETTLEMENTS, D10),
    Table("core_levels", CoreLevel, limits.CORE_LEVELS, D10),
    Table("classes", CharacterClass, limits.CLASSES_RACES_OR_SPECIALTIES, D20),
    Table("races", Race, limits.CLASSES_RACES_OR_SPECIALTIES, D20),
    Table("specialties", Specialty, limits.CLASSES_RACES_OR_SPECIALTIES, D20),
    Table("events", Event),
    Table("characters", Character, limits.CHARACTERS),
    Table("proficiencies", Proficiency),
    Table("trackers", Tracker),
    Table("effects", Effect),
    Table("core_levels_taken", CoreLevelTaken, system=D10),
    Table("changes", Change),
    Table("notices", Notice),
    Table("rates", HouseRate, system=D10),
    Table("trainers", Trainer, limits.TRAINERS, D10),
    Table("trainer_ranks", TrainerRank, system=D10),
    Table("trainings", Training, system=D10),
    Table("training_steps", Step, system=D10),
    Table("passages", Passage, system=D10),
    Table("banks", Bank, system=D10),
    Table("log", Entry),
    Table("spends", Spend),
)
TABLE_OF = {table.model: table for table in TABLES}


def tables_of(system: str) -> list[Table]:
    return [table for table in TABLES if table.system in ("", system)]

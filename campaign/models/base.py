"""Pieces that the models of every app share."""

from collections.abc import Iterable
from typing import Any

from django.db import models

from campaign import limits
from campaign.engine import ModifiedFaces, Penalties, PoolRules
from campaign.engine.words import fold


def within(field: str, least: int, most: int, *, of: str) -> models.CheckConstraint:
    return models.CheckConstraint(
        condition=models.Q(**{f"{field}__gte": least, f"{field}__lte": most}),
        name=f"{of}_{field}_in_range",
        violation_error_message=f"The {field.replace('_', ' ')} must be {least:,} to {most:,}.",
    )


def choices_of(values: Iterable[str]) -> list[tuple[str, str]]:
    """Choices for one of the engine's enums."""
    return [(str(value), value.replace("_", " ").capitalize()) for value in values]


class Named(models.Model):
    """Something found by name. SQLite ignores case only in ASCII, so a folded copy is stored."""

    name = models.CharField(max_length=limits.NAME)
    folded_name = models.TextField(editable=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = fold(self.name)
        if "name" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = [*kwargs["update_fields"], "folded_name"]
        super().save(*args, **kwargs)


class UnderPoolRules(models.Model):
    """The house rules of the dice pool: a campaign's present ones, or those a training was approved under."""

    modified_faces = models.CharField(
        max_length=8, choices=choices_of(ModifiedFaces), default=PoolRules().modified_faces.value
    )
    penalties = models.CharField(
        max_length=8, choices=choices_of(Penalties), default=PoolRules().penalties.value
    )
    critical_margin = models.SmallIntegerField(default=PoolRules().critical_margin)

    class Meta:
        abstract = True

    @property
    def pool_rules(self) -> PoolRules:
        return PoolRules(self.modified_faces, self.penalties, self.critical_margin)

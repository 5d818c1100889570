"""Pieces that the models of every app share."""

from collections.abc import Iterable
from typing import Any

from django.db import models

from campaign import limits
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

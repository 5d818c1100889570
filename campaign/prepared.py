"""Queries that nearly every request makes. The ORM takes several times longer to write one than to run it."""

from collections.abc import Callable
from functools import cache
from typing import TypeVar

from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)
# Stand-ins for the arguments while the SQL is written: numbers that no query holds by itself.
_FIRST_STAND_IN = 2**62


def prepared(build: Callable[..., QuerySet[Row]]) -> Callable[..., list[Row]]:
    """For a function from rows' numbers to a queryset without select_related. Only its SQL is kept."""

    @cache
    def written(arguments: int) -> tuple[type[Row], str, tuple[object, ...]]:
        rows = build(*range(_FIRST_STAND_IN, _FIRST_STAND_IN + arguments))
        return rows.model, *rows.query.sql_with_params()

    def run(*numbers: int) -> list[Row]:
        if not numbers:
            return []
        model, sql, values = written(len(numbers))
        real: dict[object, int] = dict(enumerate(numbers, _FIRST_STAND_IN))
        return list(model._default_manager.raw(sql, [real.get(value, value) for value in values]))

    return run

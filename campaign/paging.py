"""Paging back through a list that only grows at the front."""

from typing import TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest

from campaign.access import number_in_query

Row = TypeVar("Row", bound=Model)


def newest_first(request: HttpRequest, rows: QuerySet[Row], size: int) -> tuple[list[Row], int | None]:
    """A page, and the `before` of the next. A new row shifts no older page, and nothing is counted."""
    if before := number_in_query(request, "before"):
        rows = rows.filter(pk__lt=before)
    found = list(rows.order_by("-id")[: size + 1])
    return found[:size], found[size - 1].pk if len(found) > size else None

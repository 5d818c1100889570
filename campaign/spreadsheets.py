"""CSV downloads that a spreadsheet opens as meant."""

import csv
from collections.abc import Iterable, Sequence
from decimal import Decimal

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

Cell = str | int | Decimal | None
FORMULA_STARTS = ("=", "+", "-", "@")


def as_text(cell: Cell) -> Cell:
    """Numbers stay numbers. Text that a spreadsheet would run as a formula gets an apostrophe."""
    if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_STARTS):
        return f"'{cell}"
    return cell


def attachment(name: str, extension: str) -> str:
    """A Content-Disposition header for a file named after something a user typed."""
    stem = slugify(name, allow_unicode=True) or "tenday"
    return content_disposition_header(as_attachment=True, filename=f"{stem}.{extension}") or ""


def csv_download(name: str, headings: Sequence[str], rows: Iterable[Sequence[Cell]]) -> HttpResponse:
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = attachment(name, "csv")
    response.write("\N{BYTE ORDER MARK}")  # Without it, Excel does not read the file as UTF-8.
    writer = csv.writer(response, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(headings)
    writer.writerows([as_text(cell) for cell in row] for row in rows)
    return response

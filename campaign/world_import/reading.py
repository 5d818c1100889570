"""From the bytes of a CSV file to settlements. One wrong row refuses the whole file."""

import re
import unicodedata
from collections.abc import Iterator
from typing import IO, NamedTuple

from campaign import limits
from campaign.engine.errors import Refused
from campaign.engine.words import fold
from campaign.world_import.columns import Columns, find_columns, numbered_rows
from campaign.world_import.populations import read_population

MOST_MEGABYTES = limits.WORLD_FILE
MOST_ROWS = 50_000
# A spreadsheet may save every one of its empty rows.
MOST_ROWS_WITH_BLANKS = 2**20
PROBLEMS_SHOWN = 10
TOTALS = {"total", "totals", "grand total", "sum"}
SAVE_AS_UTF8 = "The file is not UTF-8 text. In your spreadsheet, save it as CSV UTF-8 and try again."
_INVISIBLE = dict.fromkeys(map(ord, "\N{ZERO WIDTH SPACE}\N{BYTE ORDER MARK}"))


class Place(NamedTuple):
    row: int
    name: str
    population: int
    region: str = ""
    source_id: str = ""
    notes: str = ""
    dm_notes: str = ""


def read_places(file: IO[bytes]) -> list[Place]:
    text = _text_of(file)
    columns = find_columns(text)
    places: dict[tuple[str, ...], Place] = {}
    problems: list[str] = []
    for number, cells in _body(text, columns):
        try:
            _add(places, _place(number, cells, columns))
        except Refused as refusal:
            problems.append(f"Row {number:,}: {refusal}")
        if len(problems) == PROBLEMS_SHOWN:
            problems.append("The rest of the file was not read.")
            break
    if problems:
        raise Refused("\n".join(problems))
    if not places:
        raise Refused("The file has headings, but no settlements under them.")
    return list(places.values())


def _text_of(file: IO[bytes]) -> str:
    most = MOST_MEGABYTES * 2**20
    content = file.read(most + 1)
    if len(content) > most:
        raise Refused(f"The file is over the limit of {MOST_MEGABYTES} MB.")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refused(SAVE_AS_UTF8) from None
    if "\0" in text:
        raise Refused(SAVE_AS_UTF8)
    if not text.strip():
        raise Refused("The file is empty.")
    return unicodedata.normalize("NFC", text)


def _body(text: str, columns: Columns) -> Iterator[tuple[int, list[str]]]:
    """The rows under the headings, without blank ones and without the headings again."""
    headings = columns.pick(columns.headings)
    count = 0
    for number, cells in numbered_rows(text, columns.delimiter):
        if number > columns.row and "".join(cells).strip() and columns.pick(cells) != headings:
            count += 1
            yield number, cells
        if count > MOST_ROWS or number > MOST_ROWS_WITH_BLANKS:
            raise Refused(f"The file is over the limit of {MOST_ROWS:,} rows. Split it in two.")


def _place(number: int, cells: list[str], columns: Columns) -> Place:
    _check_alignment(cells, columns)
    picked = columns.pick(cells)
    name = _line(picked["name"], "name")
    if not name:
        raise Refused("the name is missing.")
    return Place(
        row=number,
        name=name,
        population=read_population(picked["population"]),
        region=_line(picked["region"], "region"),
        source_id=_identifier(_line(picked["source_id"], "Id")),
        notes=_notes(picked["notes"]),
        dm_notes=_notes(picked["dm_notes"]),
    )


def _check_alignment(cells: list[str], columns: Columns) -> None:
    """An unquoted comma, as in 12,000, pushes the rest of its row into the wrong columns."""
    if columns.from_generator:
        return  # It never groups digits, and a comma in a name puts a word under Population.
    at = columns.positions["population"]
    pair = columns.delimiter.join(cell.strip() for cell in cells[at : at + 2])
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", pair):
        words_belong_there = at + 1 in columns.positions.values() and at + 1 != columns.positions.get(
            "source_id"
        )
        if words_belong_there or len(cells) > len(columns.headings) or ",0" in pair:
            raise Refused(f"“{pair}” is ambiguous: it may be one number or two cells. Put quotes around it.")
    if surplus := "".join(cells[len(columns.headings) :]).strip():
        raise Refused(
            f"“{surplus[: limits.NAME]}” is under no heading. "
            "Give its column a heading, or put quotes around the text that it is part of."
        )


def _line(cell: str, what: str) -> str:
    text = " ".join(cell.translate(_INVISIBLE).split())
    if len(text) > limits.NAME:
        raise Refused(f"the {what} is longer than {limits.NAME} characters.")
    return text


def _identifier(cell: str) -> str:
    """A spreadsheet may write the Id 1234 back as 1,234 or 1234.0."""
    try:
        return str(read_population(cell))
    except Refused:
        return cell


def _notes(cell: str) -> str:
    text = "\n".join(cell.splitlines())
    if len(text) > limits.NOTE:
        raise Refused(f"the notes are longer than {limits.NOTE:,} characters.")
    return text


def _add(places: dict[tuple[str, ...], Place], place: Place) -> None:
    name = fold(place.name)
    if name.rstrip(":") in TOTALS and not place.source_id:
        raise Refused(
            f"“{place.name}” looks like a total, not a settlement. Remove the row, or give it an Id."
        )
    key = (name, place.source_id, "" if place.source_id else fold(place.region))
    if earlier := places.get(key):
        shared = "Id" if place.source_id else "region"
        raise Refused(
            f"{place.name} has the same name and {shared} as row {earlier.row:,}. "
            "Remove one, or tell them apart in a column headed Id."
        )
    places[key] = place

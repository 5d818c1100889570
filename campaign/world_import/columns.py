"""Finding a table's row of headings, and which column is which."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from campaign.engine.errors import Refused
from campaign.engine.words import fold

DELIMITERS = ",;\t|"
ROWS_ABOVE_HEADINGS = 50
LONGEST_HEADING = 60
# Where a file has several of a column's headings, the first one listed here wins.
HEADINGS = {
    "name": ("burg", "name", "settlement name", "settlement", "place name", "place", "town", "city"),
    "population": ("population", "pop", "inhabitants"),
    "region": ("region", "state", "kingdom", "realm", "country", "province"),
    "source_id": ("id",),
    "notes": ("notes", "note", "description"),
    "dm_notes": ("dm notes", "gm notes", "secrets"),
}


@dataclass(frozen=True)
class Columns:
    delimiter: str
    row: int
    headings: list[str]
    positions: dict[str, int]

    @property
    def from_generator(self) -> bool:
        return _plain(self.headings[self.positions["name"]]) == "burg"

    def pick(self, cells: list[str]) -> dict[str, str]:
        found = {name: cells[at].strip() for name, at in self.positions.items() if at < len(cells)}
        return dict.fromkeys(HEADINGS, "") | found


def numbered_rows(text: str, delimiter: str, *, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    """Each row with the number that a spreadsheet shows beside it."""
    rows = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    number = 0
    try:
        for number, cells in enumerate(rows, start=1):
            yield number, cells
    except csv.Error:
        raise Refused(
            f"Row {number + 1:,} cannot be read: a cell is far too long, or its quotation marks do not "
            "pair up. Open the file in a spreadsheet, check that row and save it as CSV UTF-8."
        ) from None


def find_columns(text: str) -> Columns:
    seen: set[str] = set()
    for delimiter in DELIMITERS:
        for number, cells in islice(numbered_rows(text, delimiter, strict=False), ROWS_ABOVE_HEADINGS + 1):
            headings = [_plain(cell) for cell in cells]
            chosen = _choose(headings)
            seen.update(chosen)
            if {"name", "population"} <= chosen.keys():
                _refuse_repeats(number, headings, chosen)
                positions = {name: headings.index(heading) for name, heading in chosen.items()}
                return Columns(delimiter, number, _without_blank_end(cells), positions)
    lacking = "no column is headed Population" if "name" in seen else "no row has both headings"
    raise Refused(f"The file needs a row of headings with Name (or Burg) and Population, but {lacking}.")


def _plain(heading: str) -> str:
    """“Pop. (approx.)” and “DM_notes” become “pop” and “dm notes”."""
    if len(heading.strip()) > LONGEST_HEADING:
        return ""
    without_asides = re.sub(r"\((approx|est|optional)[^)]*\)", "", fold(heading))
    return " ".join(re.findall(r"[^\W_]+", without_asides))


def _choose(headings: list[str]) -> dict[str, str]:
    present = {name: [each for each in known if each in headings] for name, known in HEADINGS.items()}
    return {name: found[0] for name, found in present.items() if found}


def _refuse_repeats(number: int, headings: list[str], chosen: dict[str, str]) -> None:
    for heading in chosen.values():
        if headings.count(heading) > 1:
            raise Refused(f"Row {number}: two columns are headed “{heading}”. Rename or remove one.")


def _without_blank_end(cells: list[str]) -> list[str]:
    last = max(at for at, cell in enumerate(cells) if cell.strip())
    return [cell.strip() for cell in cells[: last + 1]]

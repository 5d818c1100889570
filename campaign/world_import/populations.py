"""A population, as people and spreadsheets write it."""

import re
import unicodedata
from decimal import Decimal

from campaign.engine.errors import Refused
from campaign.engine.settlements import MOST_POPULATION

LONGEST = 30
_POINT_OR_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_EXPONENT = re.compile(r"\d+([.,]\d+)?[eE]\+?\d{1,2}")
# The groups are the whole part. What follows it is a fraction of nothing, such as ".00".
_SPELLINGS = (
    re.compile(r"([1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.0+)?"),
    re.compile(r"([1-9]\d{0,2}(?:\.\d{3})+)(?:,0+)?"),
    re.compile(r"([1-9]\d{0,2}(?:[ '’]\d{3})+)(?:[.,]0+)?"),
    re.compile(r"(\d+)(?:[.,]0+)?"),
)


def read_population(cell: str) -> int:
    text = unicodedata.normalize("NFKC", cell)
    if not text:
        raise Refused("the population is missing.")
    if len(text) > LONGEST:
        raise Refused(f"the population “{cell[:LONGEST]}…” is not a number. Write it like 12000.")
    if _POINT_OR_THOUSANDS.fullmatch(text):
        whole = text.replace(".", "")
        raise Refused(
            f"the population “{cell}” is ambiguous: the point may mark thousands or a fraction. "
            f"Write {whole} if that is what it means."
        )
    if _EXPONENT.fullmatch(text):
        value = Decimal(text.replace(",", "."))
        if value == int(value):
            return _within_bounds(int(value))
    for spelling in _SPELLINGS:
        if match := spelling.fullmatch(text.removeprefix("+")):
            return _within_bounds(int(re.sub(r"\D", "", match[1])))
    raise Refused(f"the population “{cell}” is not a whole number from 0 up. Write it like 12000.")


def _within_bounds(population: int) -> int:
    if population > MOST_POPULATION:
        raise Refused(f"the population {population:,} is over the limit of {MOST_POPULATION:,}.")
    return population

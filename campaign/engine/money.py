"""Gold, counted in whole hundredths of a piece."""

import re
import unicodedata

from campaign.engine.errors import Refused
from campaign.engine.words import MINUS

PIECE = 100
MOST_GOLD = 1_000_000_000 * PIECE

_AMOUNT = re.compile(
    r"\+?\s*(?P<whole>[1-9]\d{0,2}(?P<gap>[, '’])\d{3}(?:(?P=gap)\d{3})*|\d+)?"
    r"(?:(?P<point>[.,])(?P<part>\d*))?"
    r"\s*(?:gp\.?|g|gold(?: pieces?)?)?",
    re.ASCII,
)


def parse_gold(text: str) -> int:
    """Read `250`, `1,000`, `1 000 gp`, `0.5` or `0,5` as hundredths."""
    typed = unicodedata.normalize("NFKC", text).strip().lower()
    if typed.startswith(("-", MINUS)):
        raise Refused("An amount of gold cannot be negative.")
    match = _AMOUNT.fullmatch(typed) if len(typed) <= 40 else None
    if not match or not (match["whole"] or match["part"]) or match["gap"] == match["point"] == ",":
        raise Refused("Enter an amount of gold, such as 250, 1,000 or 0.5.")
    part = match["part"] or ""
    if len(part) > 2:
        raise Refused(
            "Gold has at most two decimals. Write a thousand as 1000 or 1,000, and half a piece as 0.5."
        )
    amount = int(re.sub(r"\D", "", match["whole"] or "0")) * PIECE + int(part.ljust(2, "0"))
    if amount > MOST_GOLD:
        raise Refused(f"The most that Tenday counts is {gp(MOST_GOLD)}.")
    return amount


def figure(amount: int) -> str:
    pieces, hundredths = divmod(abs(amount), PIECE)
    decimals = f".{hundredths:02}".rstrip("0").rstrip(".")
    return f"{MINUS if amount < 0 else ''}{pieces:,}{decimals}"


def gp(amount: int) -> str:
    return f"{figure(amount)} gp"


def purse_after(holder: str, purse: int, change: int) -> int:
    after = purse + change
    if after < 0:
        raise Refused(f"{holder} has {gp(purse)}, which is {gp(-after)} short. Gold cannot go below 0.")
    if after > MOST_GOLD:
        raise Refused(f"{holder} would have more than {gp(MOST_GOLD)}, the most that a purse holds.")
    return after


def shares(total: int, people: int) -> list[int]:
    """Split evenly; the odd hundredths go to the first in line, so that none is lost."""
    each, odd = divmod(total, people)
    return [each + (place < odd) for place in range(people)]

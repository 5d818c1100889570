"""Numbers and names as the table says them."""

import unicodedata
from collections.abc import Sequence
from fractions import Fraction

MINUS = "\N{MINUS SIGN}"
_CURLY = str.maketrans("‘’“”–—", "''\"\"--")


def number(value: int) -> str:
    return f"{value:,}".replace("-", MINUS)


def signed(value: int) -> str:
    return f"{value:+,}".replace("-", MINUS)


def count(value: int, singular: str, plural: str = "") -> str:
    return f"{number(value)} {singular if abs(value) == 1 else plural or singular + 's'}"


def percent(chance: Fraction | float) -> str:
    """Only what is certain or impossible reads as 100% or 0%."""
    rounded = int(chance * 200 + 1) // 2
    if rounded == 0 and chance > 0:
        return "<1%"
    if rounded == 100 and chance < 1:
        return ">99%"
    return f"{rounded}%"


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'AEIOUaeiou' else 'a'} {noun}"


def listed(items: Sequence[str], joint: str = "and") -> str:
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {joint} {items[-1]}"


def fold(text: str) -> str:
    """The form in which names are compared: letter case, spacing and curled quotes do not count."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().translate(_CURLY).split())

"""How long a task takes, and how long it takes when taking 20."""

import re
from fractions import Fraction

from campaign.engine.errors import Refused
from campaign.engine.words import count, fold

TAKE_20_FACTOR = 20
UNIT_SECONDS = {"day": 86_400, "hour": 3_600, "minute": 60, "second": 1}
MAX_TASK_DAYS = 365
MAX_DURATION_LENGTH = 60

_SPELLINGS = {
    "day": ("d", "day", "days"),
    "hour": ("h", "hr", "hrs", "hour", "hours"),
    "minute": ("m", "min", "mins", "minute", "minutes"),
    "second": ("s", "sec", "secs", "second", "seconds"),
}
_SECONDS_IN = {word: UNIT_SECONDS[unit] for unit, words in _SPELLINGS.items() for word in words}
# A comma before three digits could be a decimal or a thousands mark, so it does not match.
_PART = re.compile(r"(\d+,\d{1,2}|\d*\.\d+|\d+|an? ) ?([a-z]+)\.?,? ?(?:and )?")


def parse_duration(text: str) -> int:
    """The seconds in "30s", "2 min", "1.5 hours" or "1 hour 30 minutes"."""
    if len(text) > MAX_DURATION_LENGTH:
        raise Refused(f"A time can be at most {MAX_DURATION_LENGTH} characters long.", "duration")
    text = fold(text)
    parts = _PART.findall(text)
    if not parts or _PART.sub("", text) or any(unit not in _SECONDS_IN for _, unit in parts):
        raise Refused("Give the time with its unit, such as 30 seconds, 2 min or 1.5 hours.", "duration")
    seconds = sum(_amount(amount) * _SECONDS_IN[unit] for amount, unit in parts)
    if not 1 <= seconds <= MAX_TASK_DAYS * UNIT_SECONDS["day"]:
        raise Refused(f"A task can take from 1 second to {MAX_TASK_DAYS} days.", "duration")
    if seconds.denominator != 1:
        raise Refused("Give the time in whole seconds.", "duration")
    return int(seconds)


def _amount(text: str) -> Fraction:
    return Fraction(1) if text.startswith("a") else Fraction(text.replace(",", "."))


def format_duration(seconds: int) -> str:
    parts = []
    for unit, length in UNIT_SECONDS.items():
        amount, seconds = divmod(seconds, length)
        if amount:
            parts.append(count(amount, unit))
    return " ".join(parts) or "0 seconds"


def take_20_time(text: str) -> str:
    """A task of "30 seconds" becomes one of "10 minutes"."""
    return format_duration(parse_duration(text) * TAKE_20_FACTOR)

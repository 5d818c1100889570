"""The campaign's one date, counted in days."""

from campaign.engine.bounds import require_between
from campaign.engine.errors import Refused
from campaign.engine.words import number

LAST_DAY = 1_000_000
MOST_DAYS_AT_ONCE = 3_650
SPANS = {1: "A day", 10: "A tenday", 30: "A month"}


def day_after(today: int, days: int) -> int:
    require_between(days, 1, MOST_DAYS_AT_ONCE, "The number of days", "days")
    if today + days > LAST_DAY:
        raise Refused(f"The calendar ends on day {number(LAST_DAY)}.", "days")
    return today + days

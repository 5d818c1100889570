"""Free counters on a sheet, such as hit points and Hero Points."""

from campaign.engine.errors import Refused
from campaign.engine.words import number

MOST_VALUE = 1_000_000


def moved(name: str, value: int, amount: int, maximum: int | None) -> int:
    """A gain stops at the maximum. A loss may go below 0, as hit points do."""
    after = value + amount
    if amount > 0 and maximum is not None:
        after = min(after, max(value, maximum))
    if abs(after) > MOST_VALUE:
        raise Refused(f"{name} must stay between {number(-MOST_VALUE)} and {number(MOST_VALUE)}.")
    return after


def check_can_spend(name: str, value: int, points: int) -> None:
    if value < points:
        raise Refused(f"{name} is at {number(value)}, and this needs {points}.")

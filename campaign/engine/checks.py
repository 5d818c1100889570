"""What a check is in either system, so that the pages need not ask which one they serve."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Any, Protocol, Self

from campaign.engine.dice import Dice
from campaign.engine.distribution import Distribution
from campaign.engine.errors import Refused


class Degree(StrEnum):
    CRITICAL_FAILURE = "critical_failure"
    FAILURE = "failure"
    SUCCESS = "success"
    CRITICAL_SUCCESS = "critical_success"

    @property
    def passed(self) -> bool:
        return self in (Degree.SUCCESS, Degree.CRITICAL_SUCCESS)

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


class Mark(StrEnum):
    """How a die is drawn."""

    PLAIN = "plain"
    MISS = "miss"
    HIT = "hit"
    TEN = "ten"
    ONE = "one"
    DROPPED = "dropped"


@dataclass(frozen=True)
class Line:
    """One row of a check's sum. A row that is not `counted` gives its `reason`."""

    label: str
    value: str
    note: str = ""
    counted: bool = True
    reason: str = ""


@dataclass(frozen=True)
class Die:
    """`worth` is what the die added to the total; `stacks` are the amounts placed on it."""

    face: int
    sides: int
    mark: Mark = Mark.PLAIN
    worth: int = 0
    stacks: tuple[int, ...] = ()
    again: bool = False


@dataclass(frozen=True)
class Result:
    """A check as it fell. Only `degree` and `automatic` depend on the DC, which may be a secret.

    `dice` are in the order to show; `faces` and `again` are in the order rolled.
    """

    total: int | None
    degree: Degree | None
    dice: tuple[Die, ...] = ()
    lines: tuple[Line, ...] = ()
    faces: tuple[int, ...] = ()
    again: tuple[int, ...] = ()
    automatic: bool = False
    summary: str = ""

    @property
    def successes(self) -> int | None:
        return self.total


Odds = dict[Degree, Fraction]


def success_chance(odds: Odds) -> Fraction:
    return odds[Degree.SUCCESS] + odds[Degree.CRITICAL_SUCCESS]


def pass_or_fail(chance: Fraction) -> Odds:
    """The odds of a check that has no critical outcomes."""
    return dict.fromkeys(Degree, Fraction(0)) | {Degree.FAILURE: 1 - chance, Degree.SUCCESS: chance}


def require_dc(dc: int | None) -> int:
    if dc is None:
        raise Refused("Set a DC to see the chance of success.", "dc")
    return dc


@dataclass(frozen=True)
class Gain:
    """The chance to pass `dc` with some extra help."""

    label: str
    dc: int
    chance: Fraction


@dataclass(frozen=True)
class Forecast:
    """All that the panel says before a roll.

    With a DC, `degrees` is filled and `by_dc` is empty; with none it is the other way round, and
    `gains` speak of the DC that is nearest to an even chance.
    """

    degrees: Odds
    by_dc: dict[int, Fraction]
    gains: tuple[Gain, ...] = ()

    @property
    def success(self) -> Fraction | None:
        return success_chance(self.degrees) if self.degrees else None


class Check(Protocol):
    @property
    def dc(self) -> int | None: ...

    @property
    def label(self) -> str:
        """Short enough for a button: "5d" or "+6"."""

    @property
    def action(self) -> str:
        """What making the check is called: "Roll 5 dice" or "Take 10"."""

    @property
    def dice(self) -> int:
        """How many dice it starts with."""

    @property
    def automatic(self) -> bool:
        """Whether it passes with no roll."""

    @property
    def lines(self) -> tuple[Line, ...]: ...

    def roll(self, dice: Dice) -> Result: ...

    def resolve_typed(self, text: str) -> Result: ...

    def with_dc(self, dc: int | None) -> Self: ...

    def judge(self, result: Result, dc: int | None) -> Result:
        """The same dice against another DC."""

    def odds(self) -> Odds:
        """The chance of all four degrees. It needs a DC."""

    def distribution(self) -> Distribution: ...

    def forecast(self) -> Forecast | None:
        """The panel's odds, or None where they are too much work for one request."""

    def to_dict(self) -> dict[str, Any]: ...

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self: ...

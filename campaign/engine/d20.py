"""A check of the d20 system."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from itertools import product
from typing import Any, Self

from campaign.engine.bounds import require_between, require_choice
from campaign.engine.checks import Degree, Die, Forecast, Line, Mark, Odds, Result, pass_or_fail, require_dc
from campaign.engine.dice import D20, Dice, parse_faces, require_count, require_faces
from campaign.engine.distribution import Distribution
from campaign.engine.errors import Refused
from campaign.engine.words import number, signed

MAX_BONUSES = 40
MAX_BONUS = 200  # Well above a rank, which can be as high as the top level.
MAX_D20_DC = 200
USUAL_D20_DCS = range(5, 41, 5)


class D20Mode(StrEnum):
    ROLL = "roll"
    TAKE_10 = "take_10"
    TAKE_20 = "take_20"

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


TAKEN_FACE = {D20Mode.TAKE_10: 10, D20Mode.TAKE_20: 20}


def allowed_modes(
    *, never_20: bool = False, allow_10: bool = True, allow_20: bool = True
) -> tuple[D20Mode, ...]:
    """`never_20` is the skill's mark; the other two are what the DM permits on a called check."""
    allowed = {D20Mode.ROLL: True, D20Mode.TAKE_10: allow_10, D20Mode.TAKE_20: allow_20 and not never_20}
    return tuple(mode for mode in D20Mode if allowed[mode])


def require_mode(
    mode: str, *, never_20: bool = False, allow_10: bool = True, allow_20: bool = True
) -> D20Mode:
    chosen = require_choice(mode, D20Mode, "The way to make a check", "mode")
    if chosen in allowed_modes(never_20=never_20, allow_10=allow_10, allow_20=allow_20):
        return chosen
    if chosen is D20Mode.TAKE_20 and never_20:
        raise Refused(
            "You can never take 20 on this skill, because failing has a cost. Roll instead.", "mode"
        )
    raise Refused(f"The DM has not allowed taking {TAKEN_FACE[chosen]} on this check. Roll instead.", "mode")


@dataclass(frozen=True)
class Bonus:
    label: str
    amount: int

    def __post_init__(self) -> None:
        require_between(self.amount, -MAX_BONUS, MAX_BONUS, "A modifier", "amount")


@dataclass(frozen=True)
class D20Check:
    bonuses: tuple[Bonus, ...] = ()
    dc: int | None = None
    mode: D20Mode = D20Mode.ROLL
    disadvantage: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "mode", require_mode(self.mode))
        if len(self.bonuses) > MAX_BONUSES:
            raise Refused(f"A check can have at most {MAX_BONUSES} modifiers.", "modifiers")
        if self.dc is not None:
            require_between(self.dc, 1, MAX_D20_DC, "The DC", "dc")

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        return cls(**data | {"bonuses": tuple(Bonus(**bonus) for bonus in data["bonuses"])})

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"bonuses": [dict(vars(bonus)) for bonus in self.bonuses]}

    def with_dc(self, dc: int | None) -> Self:
        return replace(self, dc=dc)

    @property
    def modifier(self) -> int:
        return sum(bonus.amount for bonus in self.bonuses)

    @property
    def automatic(self) -> bool:
        return False

    @property
    def dice(self) -> int:
        if self.mode in TAKEN_FACE:
            return 0
        return 2 if self.disadvantage else 1

    @property
    def label(self) -> str:
        return signed(self.modifier)

    @property
    def action(self) -> str:
        return self.mode.label if self.mode in TAKEN_FACE else f"Roll d20 {self.label}"

    @property
    def lines(self) -> tuple[Line, ...]:
        lines = [Line(bonus.label, signed(bonus.amount)) for bonus in self.bonuses]
        if self.mode in TAKEN_FACE:
            lines.insert(0, Line("The die", f"taken as {TAKEN_FACE[self.mode]}"))
        if self.disadvantage:
            reason = "" if self.dice else "No die is rolled."
            lines.append(Line("Disadvantage", "the lower of two d20", counted=not reason, reason=reason))
        return tuple(lines)

    def roll(self, dice: Dice) -> Result:
        return self.resolve([dice(D20) for _ in range(self.dice)])

    def resolve_typed(self, text: str) -> Result:
        return self.resolve(parse_faces(text, D20))

    def resolve(self, faces: Sequence[int] = ()) -> Result:
        if faces and not self.dice:
            raise Refused(
                f"Taking {TAKEN_FACE[self.mode]} uses no die. Clear the dice, or roll instead.", "faces"
            )
        require_count(
            len(faces), self.dice, "With disadvantage, the lower counts." if self.disadvantage else ""
        )
        require_faces(faces, D20)
        kept = self._kept(faces)
        dice = tuple(
            Die(face, D20, worth=face) if index == faces.index(kept) else Die(face, D20, Mark.DROPPED)
            for index, face in enumerate(faces)
        )
        total = kept + self.modifier
        return Result(
            total, self._degree(total), dice, self.lines, tuple(faces), summary=f"Total {number(total)}"
        )

    def judge(self, result: Result, dc: int | None) -> Result:
        return replace(result, degree=self.with_dc(dc)._degree(result.total))

    def _kept(self, faces: Sequence[int]) -> int:
        return min(faces) if faces else TAKEN_FACE[self.mode]

    def _degree(self, total: int | None) -> Degree | None:
        if self.dc is None or total is None:
            return None
        return Degree.SUCCESS if total >= self.dc else Degree.FAILURE

    def distribution(self) -> Distribution:
        faces = range(1, D20 + 1)
        kept = Counter(map(self._kept, product(faces, repeat=self.dice)))
        return Distribution(1 + self.modifier, tuple(kept[face] for face in faces), kept.total())

    @property
    def chance(self) -> Fraction:
        return self.distribution().at_least(require_dc(self.dc))

    def odds(self) -> Odds:
        return pass_or_fail(self.chance)

    def _chance_by_dc(self) -> dict[int, Fraction]:
        totals = self.distribution()
        return {dc: totals.at_least(dc) for dc in USUAL_D20_DCS}

    def forecast(self) -> Forecast:
        return Forecast({}, self._chance_by_dc()) if self.dc is None else Forecast(self.odds(), {})

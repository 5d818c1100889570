"""Dice outside any rule, such as 2d6+3."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from campaign.engine.bounds import require_between
from campaign.engine.checks import Die, Line, Result
from campaign.engine.dice import Dice, parse_face, require_count, split_faces
from campaign.engine.errors import Refused
from campaign.engine.words import MINUS, fold, number

MAX_EXPRESSION_LENGTH = 100
MAX_PLAIN_DICE = 100
MAX_SIDES = 1_000
MAX_CONSTANT = 10_000

_TERM = re.compile(r"([+-]) ?(?:(\d*) ?d ?(\d+|%)|(\d+)) ?")
_DASHES = str.maketrans(dict.fromkeys(MINUS + "\N{EN DASH}\N{EM DASH}", "-"))


@dataclass(frozen=True)
class Term:
    """So many dice, or a plain number if it has no sides."""

    sign: int
    amount: int
    sides: int | None = None

    def __post_init__(self) -> None:
        if self.sides is None:
            require_between(self.amount, 0, MAX_CONSTANT, "A number to add or take away", "expression")
        else:
            require_between(self.amount, 1, MAX_PLAIN_DICE, "The number of dice", "expression")
            require_between(self.sides, 2, MAX_SIDES, "A die's sides", "expression")

    @property
    def text(self) -> str:
        dice = f"d{self.sides}" if self.sides else ""
        return f"{'+' if self.sign > 0 else MINUS}{self.amount}{dice}"


@dataclass(frozen=True)
class PlainDice:
    terms: tuple[Term, ...]

    def __post_init__(self) -> None:
        if not self.dice:
            raise Refused("Name at least one die, as in d20 or 2d6+3.", "expression")
        require_between(self.dice, 1, MAX_PLAIN_DICE, "The number of dice", "expression")

    @classmethod
    def parse(cls, text: str) -> Self:
        if len(text) > MAX_EXPRESSION_LENGTH:
            raise Refused(f"Dice can be at most {MAX_EXPRESSION_LENGTH} characters long.", "expression")
        text = fold(text).translate(_DASHES)
        if not text.startswith(("+", "-")):
            text = "+" + text
        if _TERM.sub("", text):
            raise Refused(
                "Write dice and numbers joined by + or -, as in d20, 2d6+3 or 4d6-1d4.", "expression"
            )
        return cls(tuple(_term(*parts) for parts in _TERM.findall(text)))

    @property
    def label(self) -> str:
        """The expression tidied up. `parse` reads it back."""
        return "".join(term.text for term in self.terms).removeprefix("+")

    @property
    def dice(self) -> int:
        return sum(term.amount for term in self.terms if term.sides)

    def roll(self, dice: Dice) -> Result:
        return self._resolve([dice(sides) for _, sides in self._each_die()])

    def resolve_typed(self, text: str) -> Result:
        words = split_faces(text)
        require_count(len(words), self.dice, f"Type them in the order of {self.label}.")
        return self._resolve(
            [parse_face(word, sides) for word, (_, sides) in zip(words, self._each_die(), strict=True)]
        )

    def _each_die(self) -> list[tuple[int, int]]:
        return [(term.sign, term.sides) for term in self.terms if term.sides for _ in range(term.amount)]

    def _resolve(self, faces: Sequence[int]) -> Result:
        thrown = zip(faces, self._each_die(), strict=True)
        dice = tuple(Die(face, sides, worth=sign * face) for face, (sign, sides) in thrown)
        constant = sum(term.sign * term.amount for term in self.terms if not term.sides)
        total = sum(die.worth for die in dice) + constant
        lines = (Line("Dice", self.label),)
        return Result(total, None, dice, lines, tuple(faces), summary=f"Total {number(total)}")


def _term(sign: str, dice: str, sides: str, constant: str) -> Term:
    direction = 1 if sign == "+" else -1
    if constant:
        return Term(direction, int(constant))
    return Term(direction, int(dice or 1), 100 if sides == "%" else int(sides))

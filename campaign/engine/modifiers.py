"""Modifiers of a d10 check, and which of them count."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from campaign.engine.bounds import require_between, require_choice
from campaign.engine.checks import Line
from campaign.engine.words import fold, signed

MAX_MODIFIERS = 30
MAX_AMOUNT = 20
DEFAULT_TARGET = 8
MIN_TARGET = 2
MAX_TARGET = 10


class ModifierForm(StrEnum):
    DICE = "dice"
    ONE_DIE = "one_die"
    SWEEP = "sweep"

    @property
    def label(self) -> str:
        return {"dice": "Dice", "one_die": "To one die", "sweep": "To every die"}[self]


class ModifierType(StrEnum):
    CIRCUMSTANCE = "circumstance"
    STATUS = "status"
    ITEM = "item"
    OTHER = "other"

    @property
    def label(self) -> str:
        return self.capitalize()


@dataclass(frozen=True, init=False)
class Modifier:
    amount: int
    form: ModifierForm = ModifierForm.DICE
    type: ModifierType = ModifierType.OTHER
    source: str = ""
    beyond_cap: bool = False

    def __init__(
        self,
        amount: int,
        form: str = "dice",
        type: str = "other",  # noqa: A002
        source: str = "",
        beyond_cap: bool = False,
    ) -> None:
        require_between(amount, -MAX_AMOUNT, MAX_AMOUNT, "A modifier", "amount")
        vars(self).update(
            amount=amount,
            form=require_choice(form, ModifierForm, "A modifier's form", "form"),
            type=require_choice(type, ModifierType, "A modifier's type", "type"),
            source=source,
            beyond_cap=beyond_cap,
        )

    @property
    def passes_cap(self) -> bool:
        return self.beyond_cap and self.amount > 0 and self.form is ModifierForm.DICE

    @property
    def text(self) -> str:
        """What it does: "+2 dice" or "+1 to one die"."""
        if self.form is not ModifierForm.DICE:
            return f"{signed(self.amount)} {self.form.label.lower()}"
        return signed_dice(self.amount) + (" beyond the cap" if self.passes_cap else "")

    def line(self, counted: bool = True) -> Line:
        kind = "penalty" if self.amount < 0 else "bonus"
        return Line(
            label=self.source.strip() or kind.capitalize(),
            value=self.text,
            note="" if self.type is ModifierType.OTHER else self.type.value,
            counted=counted,
            reason="" if counted else f"Only the largest {kind} from one circumstance counts.",
        )


def signed_dice(amount: int) -> str:
    return f"{signed(amount)} {'die' if abs(amount) == 1 else 'dice'}"


def outranked(modifiers: Sequence[Modifier]) -> set[int]:
    """The positions of circumstances that give way to a larger one of the same source and form."""
    rivals: dict[tuple[str, ModifierForm, bool], list[int]] = {}
    for position, modifier in enumerate(modifiers):
        if modifier.type is ModifierType.CIRCUMSTANCE and (source := fold(modifier.source)):
            rivals.setdefault((source, modifier.form, modifier.amount < 0), []).append(position)

    def strength(position: int) -> tuple[int, bool]:
        return abs(modifiers[position].amount), modifiers[position].passes_cap

    losers: set[int] = set()
    for positions in rivals.values():
        losers |= set(positions) - {max(positions, key=strength)}
    return losers


def moved_target(targets: Iterable[int]) -> int:
    """The target under several effects that each name one: their shifts add up."""
    shift = sum(target - DEFAULT_TARGET for target in targets)
    return min(max(DEFAULT_TARGET + shift, MIN_TARGET), MAX_TARGET)

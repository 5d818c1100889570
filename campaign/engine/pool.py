"""From a sheet's dice and a list of modifiers to the dice that are thrown."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.engine.modifiers import Modifier, ModifierForm, ModifierType, outranked

POOL_CAP = 10
MAX_DICE = 25
REROLL_DICE = 3


@dataclass(frozen=True)
class Pool:
    """`summed` is the pool before its bounds, and `extra` the dice that may pass the cap."""

    summed: int
    extra: int
    sweep: int
    typed_stacks: tuple[int, ...]

    @property
    def bounded(self) -> int:
        return min(max(self.summed, 1), POOL_CAP)

    @property
    def dice(self) -> int:
        return self.bounded + self.extra

    @property
    def remainder(self) -> int:
        """What missing or surplus dice add to one die."""
        return self.summed - self.bounded

    @property
    def stacks(self) -> tuple[int, ...]:
        return tuple(stack for stack in (self.remainder, *self.typed_stacks) if stack)


def build_pool(base: int, modifiers: Sequence[Modifier], rerolls: int) -> Pool:
    summed, extra, sweep = base, rerolls * REROLL_DICE, 0
    stacks: dict[ModifierType, int] = {}
    ignored = outranked(modifiers)
    for position, modifier in enumerate(modifiers):
        if position in ignored:
            continue
        if modifier.form is ModifierForm.ONE_DIE:
            stacks[modifier.type] = stacks.get(modifier.type, 0) + modifier.amount
        elif modifier.form is ModifierForm.SWEEP:
            sweep += modifier.amount
        elif modifier.passes_cap:
            extra += modifier.amount
        else:
            summed += modifier.amount
    return Pool(summed, extra, sweep, tuple(stacks.values()))

"""Putting stacks on rolled dice for the most net successes."""

from collections.abc import Sequence

from campaign.engine.checks import Die, Mark
from campaign.engine.dice import D10
from campaign.engine.scoring import DOUBLE, FUMBLE, HIT, MISS, Penalties, Scoring

MARKS = {FUMBLE: Mark.ONE, MISS: Mark.MISS, HIT: Mark.HIT, DOUBLE: Mark.TEN}

Stacks = tuple[int, ...]
Merit = tuple[int, int]  # Net successes, then how natural the placement looks.


def split_stacks(stacks: Stacks, penalties: Penalties) -> tuple[Stacks, Stacks]:
    """The stacks that the roller places, and those that must go on the highest face."""
    if penalties is Penalties.ROLLER:
        return stacks, ()
    return tuple(stack for stack in stacks if stack > 0), tuple(stack for stack in stacks if stack < 0)


def scored_dice(
    faces: Sequence[int], again: Sequence[int], scoring: Scoring, free: Stacks, forced: Stacks
) -> tuple[Die, ...]:
    """The pool from its highest face down, with its stacks placed, then the 10 Again dice."""
    ordered = sorted(faces, reverse=True)
    dice = []
    for face, stacks in zip(ordered, _best_placement(ordered, scoring, free, forced), strict=True):
        worth = scoring.worth(face, sum(stacks))
        dice.append(Die(face, D10, MARKS[worth], worth, stacks))
    for face in again:
        worth = scoring.again_worth(face)
        dice.append(Die(face, D10, MARKS[worth], worth, again=True))
    return tuple(dice)


def _best_placement(
    faces: Sequence[int], scoring: Scoring, free: Stacks, forced: Stacks
) -> tuple[Stacks, ...]:
    """Go die by die, keeping the best way to have used each subset of the stacks (a bit each)."""
    subsets: list[Stacks] = [()]
    for stack in free:
        subsets += [(*subset, stack) for subset in subsets]

    best: dict[int, tuple[Merit, tuple[Stacks, ...]]] = {0: ((0, 0), ())}
    for position, face in enumerate(faces):
        loads = [forced + subset for subset in subsets] if position == 0 else subsets
        merits = [_merit(face, load, scoring) for load in loads]
        earlier, best = best, {}
        for used, ((net, looks), placement) in sorted(earlier.items(), reverse=True):
            for taken, (worth, look) in enumerate(merits):
                if taken & used:
                    continue
                merit = (net + worth, looks + look)
                if used | taken not in best or merit > best[used | taken][0]:
                    best[used | taken] = (merit, (*placement, loads[taken]))
    return best[len(subsets) - 1][1]


def _merit(face: int, stacks: Stacks, scoring: Scoring) -> Merit:
    """Among equals, people put a bonus on the nearest miss and a penalty on the lowest die."""
    bonus_appeal = face if scoring.worth(face) < HIT else -face
    look = sum(bonus_appeal if stack > 0 else -face for stack in stacks)
    return scoring.worth(face, sum(stacks)), look

"""What placing stacks can gain, as more dice of each kind join a pool.

A *reach* is a set of pairs (subset of the stacks placed, successes gained by placing them). It is
one integer, in which the pair is bit `level * subsets + subset`, so that offering a new die to
every pair at once takes a mask and a shift. A reach is kept relative to its best complete placement,
and pairs that the remaining faces could never turn into a better one are dropped. Few distinct reaches
are left, however many ways the dice can fall.
"""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.engine.scoring import DOUBLE, FUMBLE, Scoring

SWING = DOUBLE - FUMBLE  # The most that stacks can add to one die or take from it.
NO_DICE = 0

Gains = tuple[int, ...]  # For each subset of the stacks, what it gains on one die.
Moves = list[
    tuple[int, int]
]  # A mask of the pairs that leave some subset free, and the shift that places it.


class Kind(NamedTuple):
    """Faces that stacks cannot tell apart. `opening` is for the die that takes any forced penalty."""

    faces: list[int]
    opening: Gains
    gains: Gains


class Stage(NamedTuple):
    """A kind of die, with the pairs worth keeping while it is added and afterwards."""

    kind: Kind
    moves: Moves
    keep_during: int
    keep_after: int


def kinds_of_face(scoring: Scoring, stacks: Sequence[int], forced: int, faces: Sequence[int]) -> list[Kind]:
    """In the order to add them: highest first under a forced penalty, else the most useful first."""
    amounts = [0]
    for stack in stacks:
        amounts += [amount + stack for amount in amounts]

    kinds: list[Kind] = []
    for face in reversed(faces):
        plain = scoring.worth(face)
        gains = opening = tuple([scoring.worth(face, amount) - plain for amount in amounts])
        if forced:
            opening = tuple([scoring.worth(face, amount + forced) - plain for amount in amounts])
        for kind in kinds[-1:] if forced else kinds:
            if (kind.opening, kind.gains) == (opening, gains):
                kind.faces.append(face)
                break
        else:
            kinds.append(Kind([face], opening, gains))
    return kinds if forced else sorted(kinds, key=lambda kind: -sum(kind.gains))


class Reaches:
    """The arithmetic of reaches for one set of stacks."""

    def __init__(self, stacks: Sequence[int]) -> None:
        self.bonuses = [1 << index for index, stack in enumerate(stacks) if stack > 0]
        self.subsets = 1 << len(stacks)
        # Where a gain of nothing sits. Each way there is room for a swing per bonus, one for all
        # the penalties, and one that `_offer` adds.
        self.level = SWING * (len(self.bonuses) + 2)
        self.bits = (2 * self.level + 2) * self.subsets
        self.column = ((1 << self.bits) - 1) // ((1 << self.subsets) - 1)  # The empty subset at every level.
        self.settled = 1 << ((self.level + 1) * self.subsets - 1)  # Every stack placed, nothing to improve.
        self.leaving_free = [(1 << self.bits) - 1]
        for index in range(len(stacks)):
            run = 1 << index
            without_it = self.leaving_free[0] // ((1 << run) + 1)
            self.leaving_free += [mask & without_it for mask in self.leaving_free]

    def stages(self, kinds: Sequence[Kind]) -> list[Stage]:
        """Work backwards, to learn what the kinds still to come could gain with any number of dice."""
        future = 1 << (self.level * self.subsets)
        for bonus in self.bonuses:  # A spare bonus does no harm wherever it goes.
            future |= future << bonus
        keep_after = 0
        stages = []
        for kind in reversed(kinds):
            moves = self._moves(kind.gains)
            while (grown := self._offer(future, moves) >> (SWING * self.subsets)) != future:
                future = grown
            keep_during = self._promising(future)
            stages.append(Stage(kind, moves, keep_during, keep_after))
            keep_after = keep_during
        return stages[::-1]

    def outcomes(self, reach: int, stage: Stage, most: int) -> list[tuple[int, int]]:
        """The reach and the gain after 0, 1, 2... dice of a kind. The last holds for any more.

        The first die of a pool reports SWING more than it gains, so that no gain is negative.
        """
        outcomes = [(reach and (reach & stage.keep_after | self.settled), 0)]
        gain = 0
        for _ in range(most):
            if reach == NO_DICE:
                raised = self._first_die(stage.kind.opening)
            else:
                raised = self._offer(reach, stage.moves)
                gain -= SWING
            rise = (raised >> (self.subsets - 1) & self.column).bit_length() - 1
            rise -= self.level * self.subsets
            gain += rise // self.subsets
            before, reach = reach, raised >> rise & stage.keep_during | self.settled
            outcomes.append((reach & stage.keep_after | self.settled, gain))
            if reach == self.settled or (reach == before and outcomes[-1] == outcomes[-2]):
                break
        while len(outcomes) > 1 and outcomes[-1] == outcomes[-2]:
            outcomes.pop()
        return outcomes

    def _moves(self, gains: Gains) -> Moves:
        """Each subset worth putting on such a die: none whose gain would survive losing a bonus."""
        moves = []
        for subset, gain in enumerate(gains):
            for bonus in self.bonuses:
                if subset & bonus and gains[subset ^ bonus] == gain:
                    break
            else:
                moves.append((self.leaving_free[subset], (gain + SWING) * self.subsets + subset))
        return moves

    def _offer(self, reach: int, moves: Moves) -> int:
        """The reach with one more die, raised by SWING levels so that every shift goes up."""
        raised = 0
        for mask, shift in moves:
            raised |= (reach & mask) << shift
        return raised

    def _first_die(self, gains: Gains) -> int:
        raised = 0
        for subset, gain in enumerate(gains):
            raised |= 1 << ((self.level + SWING + gain) * self.subsets + subset)
        return self._with_lesser_gains(raised)

    def _with_lesser_gains(self, reach: int) -> int:
        """Whatever can gain two can gain one, and saying so makes equal reaches the same number."""
        shift = self.subsets
        while shift < self.bits:
            reach |= reach >> shift
            shift *= 2
        return reach

    def _promising(self, future: int) -> int:
        """The pairs that some pair of `future` completes to a gain of at least one.

        Reversing the bits swaps each subset for its complement, and each gain g for 1 - g.
        """
        return int(f"{self._with_lesser_gains(future):0{self.bits}b}"[::-1], 2)

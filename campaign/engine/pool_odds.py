"""The exact distribution of a pool's net successes, with its stacks placed at their best.

Counts of rolls by net successes are the coefficients of a polynomial, packed side by side into one
integer, so that Python's own multiplication adds dice together. With no stacks a pool is one die's
polynomial to a power. With stacks, faces join a kind at a time (see `reach`). Only the first few dice of
a kind can matter to the stacks, so "that many or more" is written as "any number" less the smaller counts.
The work therefore hardly grows with the pool, and one pass serves pools of several sizes.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from math import comb, inf

from campaign.engine.dice import D10
from campaign.engine.distribution import Distribution
from campaign.engine.reach import NO_DICE, SWING, Reaches, kinds_of_face
from campaign.engine.scoring import FACES, FUMBLE, Scoring

# A term counts the rolls of some dice whose kinds are fixed; all other dice are "loose" and show any of
# a set of faces. Its key is the polynomial of one loose die and the number of fixed dice.
Terms = defaultdict[tuple[int, int], int]


class TooCostly(Exception):
    """The odds need more steps than the budget allows."""


class Budget:
    """Steps are counted, not timed, so that a check gets the same answer on every machine."""

    def __init__(self, steps: float = inf) -> None:
        self.steps = steps
        self.spent = 0

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.spent > self.steps:
            raise TooCostly


class NetOdds:
    """The odds of pools of up to `most` dice that share their scoring and stacks."""

    def __init__(
        self, scoring: Scoring, free: Sequence[int], forced: int, ten_again: bool, most: int, budget: Budget
    ) -> None:
        self.most = most
        self.budget = budget
        self.endless = ten_again and scoring.again_worth(D10) > 0
        # A slot holds a coefficient and its sign. One die's add up to 10, or to at most 108 if endless.
        self.slot = ((108 if self.endless else D10) ** most).bit_length() + 1
        self.terms: Terms = defaultdict(int)
        if most == 1 or not (free or forced):
            self.offset = 0
            self.terms[sum(self._faces(scoring, sum(free) + forced).values()), 0] = 1
        else:
            self.offset = SWING
            self._place(scoring, free, forced)

    def distribution(self, dice: int, ceiling: int) -> Distribution:
        """An endless distribution stops at `ceiling`, which then stands for that total or more."""
        packed = self._total(dice)
        lowest = dice * FUMBLE - self.offset
        if self.endless:
            return self._with_chains(self._unpack(packed, ceiling - lowest), dice, lowest)
        return Distribution(
            lowest, tuple(self._unpack(packed, packed.bit_length() // self.slot + 1)), D10**dice
        )

    def _faces(self, scoring: Scoring, placed: int = 0) -> dict[int, int]:
        """Each face's polynomial, in which a fumble is the constant term."""
        faces = {face: 1 << (scoring.worth(face, placed) - FUMBLE) * self.slot for face in FACES}
        if not self.endless:
            return faces
        # A 10 starts a chain worth (misses + hits x) / (10 - x). Multiplying every face by the divisor keeps
        # them polynomials, and `_with_chains` divides it out again.
        x = 1 << self.slot
        last_link = sum(x ** scoring.again_worth(face) for face in FACES[:-1])
        return {face: plain * (last_link if face == D10 else D10 - x) for face, plain in faces.items()}

    def _place(self, scoring: Scoring, free: Sequence[int], forced: int) -> None:
        faces = self._faces(scoring)
        reaches = Reaches(free)
        to_come = sum(faces.values())
        pending = {NO_DICE: defaultdict(int, {(0, 0): 1})}
        for stage in reaches.stages(kinds_of_face(scoring, free, forced, FACES)):
            die = sum([faces[face] for face in stage.kind.faces])
            to_come -= die
            following: defaultdict[int, Terms] = defaultdict(lambda: defaultdict(int))
            for reach, terms in pending.items():
                outcomes = reaches.outcomes(reach, stage, self.most)
                self.budget.spend(len(outcomes) * len(terms))
                self._add_kind(terms, die, [(following[after], gain * self.slot) for after, gain in outcomes])
            for (loose, fixed), ways in following.pop(reaches.settled, {}).items():
                self.terms[loose + to_come, fixed] += ways
            pending = following

    def _add_kind(self, terms: Terms, die: int, outcomes: list[tuple[Terms, int]]) -> None:
        """Send each term to where 0, 1, 2... dice of a kind lead, shifted by what the stacks gain."""
        *fewer, (enough, full_shift) = outcomes
        for (loose, fixed), ways in terms.items():
            if not ways:
                continue
            room = self.most - fixed
            open_ended = room > len(fewer)
            if open_ended:
                enough[loose + die, fixed] += ways << full_shift
            widened = ways
            for added, (destination, shift) in enumerate(fewer if open_ended else outcomes[: room + 1]):
                if added:
                    widened = widened * die * (fixed + added) // added
                key = (loose, fixed + added)
                destination[key] += widened << shift
                if open_ended:
                    enough[key] -= widened << full_shift

    def _total(self, dice: int) -> int:
        """Fill each term up with loose dice, by Horner's rule among terms that share a loose die."""
        sums: dict[int, tuple[int, int]] = {}
        for (loose, fixed), ways in sorted(self.terms.items()):
            if fixed <= dice and ways:
                total, filled = sums.get(loose, (0, fixed))
                sums[loose] = (total * loose ** (fixed - filled) + ways * comb(dice, fixed), fixed)
        return sum([total * loose ** (dice - filled) for loose, (total, filled) in sums.items()])

    def _unpack(self, packed: int, slots: int) -> list[int]:
        """The first coefficients. Half a slot is lent to each, since they may be negative."""
        mask, half = (1 << self.slot) - 1, 1 << (self.slot - 1)
        coefficients = []
        for _ in range(slots):
            packed += half
            coefficients.append((packed & mask) - half)
            packed >>= self.slot
        return coefficients

    def _with_chains(self, coefficients: list[int], dice: int, lowest: int) -> Distribution:
        """Divide by (10 - x) for each die. With x = 10y, each division is a running sum."""
        series = [coefficient * D10**power for power, coefficient in enumerate(coefficients)]
        for _ in range(dice):
            series = list(accumulate(series))
        weights = [term * D10 ** (len(series) - power) for power, term in enumerate(series)]
        denominator = D10 ** (2 * dice + len(series))
        return Distribution(lowest, (*weights, denominator - sum(weights)), denominator)

"""Exact chances over whole-number totals."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Distribution:
    """`weights[i] / denominator` is the chance of the total `lowest + i`.

    Where totals have no upper end (10 Again), the last weight is the chance of that total or more.
    """

    lowest: int
    weights: tuple[int, ...]
    denominator: int

    def __iter__(self) -> Iterator[tuple[int, int]]:
        """Each possible total with its weight."""
        return ((total, weight) for total, weight in enumerate(self.weights, self.lowest) if weight)

    def weight_from(self, total: int) -> int:
        return sum(self.weights[max(total - self.lowest, 0) :])

    def at_least(self, total: int) -> Fraction:
        return Fraction(self.weight_from(total), self.denominator)

"""What the clients did and were told, for the database to be held to."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from benchmarks.stress.client import Failed


class Kind(StrEnum):
    ROLL = "roll"
    PAYMENT = "payment"
    REQUEST = "request"
    APPROVAL = "approval"
    DAYS = "passing of days"


class Deed(NamedTuple):
    campaign: int
    kind: Kind
    # Typed into the form, to tell this deed from every other. Passing days has no field for one.
    mark: str = ""
    # Gold in hundredths, or days.
    amount: int = 0


@dataclass
class Journal:
    acknowledged: Counter[Deed] = field(default_factory=Counter)
    refused: int = 0
    resent: int = 0
    # Resent, and the server said that the first sending had landed. A roll's answer does not say.
    had_landed: int = 0
    failures: list[Failed] = field(default_factory=list)

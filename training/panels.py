"""What the sheet and the table show of training."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from markupsafe import Markup

from campaign.access import TableRequest
from characters.d10.sheet import D10Sheet


@dataclass(frozen=True)
class OnTable:
    # For the DM: a `div.entry` for each thing that waits, and how many they are.
    waiting: Markup = field(default_factory=Markup)
    waiting_count: int = 0
    # For the DM: the whole "Pass time" card.
    pass_time: Markup = field(default_factory=Markup)
    # Each character's cell in the party's "Training" column, by the character's number.
    progress: dict[int, Markup] = field(default_factory=dict)


def on_table(request: TableRequest, party: Sequence[D10Sheet]) -> OnTable:
    return OnTable()


def on_sheet(request: TableRequest, sheet: D10Sheet) -> Markup:
    return Markup()

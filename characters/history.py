"""A character's history in words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from campaign.engine import money
from campaign.engine.tiers import Tier
from campaign.engine.words import count, number, signed
from campaign.spreadsheets import Cell
from characters.models import Change

Kind = Change.Kind
TOPICS = {
    "gold": ("Gold", (Kind.GOLD,)),
    "days": ("Days", (Kind.DAYS, Kind.TRAINING)),
    "skills": ("Skills", (Kind.TIER, Kind.RANK)),
    "levels": ("Levels", (Kind.LEVEL,)),
    "other": ("The rest", (Kind.ABILITY, Kind.TRACKER, Kind.PLACE, Kind.OTHER)),
}
HEADINGS = ("Day", "Time (UTC)", "Kind", "What", "Change", "Balance", "Why", "By", "Undone")


@dataclass(frozen=True)
class Told:
    change: Change
    what: str
    amount: str = ""
    balance: str = ""


def tell(change: Change) -> Told:
    amount, balance, subject = change.amount, change.balance, change.subject
    match change.kind:
        case Kind.GOLD:
            return Told(change, "Gold", f"{'+' if amount > 0 else ''}{money.gp(amount)}", money.gp(balance))
        case Kind.DAYS:
            return Told(change, f"Days banked in {subject}", signed(amount), count(balance, "day"))
        case Kind.TRAINING:
            return Told(change, f"Days of training in {subject}", signed(amount), count(balance, "day"))
        case Kind.TIER:
            return Told(change, subject, signed(amount), Tier(balance).label)
        case Kind.RANK:
            return Told(change, subject, signed(amount), f"Rank {balance}")
        case Kind.LEVEL:
            return Told(change, "Level", signed(amount), f"Level {balance}")
        case Kind.PLACE:
            return Told(change, f"Moved to {subject}")
        case Kind.OTHER:
            return Told(change, subject)
    return Told(change, subject, signed(amount), number(balance))


def spreadsheet_rows(changes: Iterable[Change]) -> Iterator[list[Cell]]:
    for change in changes:
        event, told = change.event, tell(change)
        figures: list[Cell] = [change.amount, change.balance] if told.amount else [None, None]
        if change.kind == Kind.GOLD:
            figures = [Decimal(change.amount) / money.PIECE, Decimal(change.balance) / money.PIECE]
        when = f"{event.at:%Y-%m-%d %H:%M:%S}"
        undone = "yes" if event.undone else ""
        yield [event.day, when, change.kind, told.what, *figures, change.reason, event.author, undone]

"""Finding entries of the log, counting their dice, and writing them out."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from django.db.models import Q, QuerySet

from campaign.engine import Degree
from campaign.models import Member, Skill
from campaign.spreadsheets import Cell
from characters.models import Character
from rolls import shown
from rolls.models import Entry, Kind

# The rare outcomes are found through their index. For the common ones that would mean sorting half the log.
OUTCOMES = {
    "passed": ("Any success", Q(degree__endswith=Degree.SUCCESS)),
    "failed": ("Any failure", Q(degree__endswith=Degree.FAILURE)),
    **{
        degree.value: (degree.label, Q(degree=degree))
        for degree in (Degree.CRITICAL_SUCCESS, Degree.CRITICAL_FAILURE)
    },
}
HEADINGS = (
    "Day", "Time (UTC)", "Kind", "Who", "What", "Dice", "Total", "DC", "Outcome", "Sum", "Note",
    "Entered by hand", "Paid with", "Seen by", "Void", "By",
)  # fmt: skip
BATCH = 2_000


@dataclass(frozen=True)
class Filter:
    character: Character | None = None
    skill: Skill | None = None
    outcome: str = ""

    def __bool__(self) -> bool:
        return bool(self.character or self.skill or self.outcome)


def entries(member: Member, wanted: Filter) -> QuerySet[Entry]:
    """A filter looks inside calls too, and lists each matching roll by itself."""
    if not wanted:
        return shown.in_the_log(member)
    found = Entry.objects.known_to(member).filter(waiting=False)
    if wanted.character:
        found = found.filter(character=wanted.character)
    if wanted.skill:
        found = found.filter(skill=wanted.skill, kind__in=(Kind.CHECK, Kind.TRAINING))
    if wanted.outcome:
        found = found.filter(shown.sees_outcome(member), OUTCOMES[wanted.outcome][1], void_reason="")
    return found


def face_counts(member: Member, character: Character, sides: int) -> dict[int, int]:
    rolled = Entry.objects.known_to(member).filter(shown.sees_dice(member), character=character)
    counts = Counter(" ".join(rolled.values_list("faces", flat=True)).split())
    return {face: counts[str(face)] for face in range(1, sides + 1)}


def spreadsheet_rows(member: Member, found: QuerySet[Entry]) -> Iterator[list[Cell]]:
    stream = found.order_by("id").iterator(BATCH)
    while batch := list(islice(stream, BATCH)):
        for entry in shown.show_all(batch, member):
            yield from (_row(each) for each in (entry, *entry.parts) if not each.waiting)


def _row(entry: shown.Shown) -> list[Cell]:
    result = entry.result
    return [
        entry.day,
        f"{entry.at:%Y-%m-%d %H:%M:%S}",
        entry.kind,
        entry.name,
        entry.subject,
        " ".join(str(die.face) for die in result.dice) if result else "",
        result.total if result else None,
        entry.dc,
        entry.verdict.text if entry.verdict else "",
        "; ".join(f"{line.label}: {line.value}" for line in result.lines if line.counted) if result else "",
        entry.note,
        "yes" if entry.by_hand else "",
        entry.spent,
        entry.audience,
        entry.void_reason,
        entry.author,
    ]

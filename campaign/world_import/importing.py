"""What importing a file's places would change, and changing it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from campaign import limits
from campaign.actions import Action
from campaign.engine.errors import Refused
from campaign.engine.settlements import MOST_POPULATION, SIZES, Size, size_of
from campaign.engine.words import count, fold, number
from campaign.models import Campaign, Settlement
from campaign.world_import.matching import Known, match
from campaign.world_import.reading import Place

MOST_SCALE = 10_000
BATCH = 2_000


@dataclass(frozen=True)
class Options:
    scale: int = 100  # per cent
    hidden: bool = False
    public_notes: bool = False


@dataclass
class Plan:
    new: list[Known] = field(default_factory=list)
    changed: list[tuple[Known, Known]] = field(default_factory=list)  # before and after
    unchanged: list[Known] = field(default_factory=list)

    def sizes(self) -> dict[Size, int]:
        everything = [*self.new, *(after for _, after in self.changed), *self.unchanged]
        counts = Counter(size_of(place.population).name for place in everything)
        return {size: counts[size.name] for size in SIZES}

    def summary(self) -> str:
        return (
            f"Added {count(len(self.new), 'settlement')}, updated {number(len(self.changed))} "
            f"and left {number(len(self.unchanged))} unchanged."
        )


def scaled(place: Place, scale: int) -> int:
    population = (place.population * scale + 50) // 100
    if population > MOST_POPULATION:
        raise Refused(f"Row {place.row:,}: at {scale:,}%, {place.name} has over {MOST_POPULATION:,} people.")
    return population


def make_plan(campaign: Campaign, places: Sequence[Place], options: Options) -> Plan:
    settlements = [Known(*row) for row in campaign.settlements.values_list(*Known._fields)]
    pairs = match(places, settlements)
    plan = Plan()
    for place in places:
        before = pairs.get(place)
        after = _updated(before or Known(0, place.name, 0, "", "", "", ""), place, options)
        if before is None:
            plan.new.append(after)
        elif before == after:
            plan.unchanged.append(after)
        else:
            plan.changed.append((before, after))
    if len(settlements) + len(plan.new) > limits.SETTLEMENTS:
        raise Refused(
            f"A campaign holds up to {limits.SETTLEMENTS:,} settlements. "
            f"This one has {len(settlements):,}, and the file would add {len(plan.new):,}."
        )
    return plan


def _updated(known: Known, place: Place, options: Options) -> Known:
    """What the file leaves blank stays as it is, and so do notes that were written here."""
    if options.public_notes:
        notes, dm_notes = _with(known.notes, place.notes), known.dm_notes
    else:  # What an earlier import shared is taken back.
        notes, dm_notes = _without(known.notes, place.notes), _with(known.dm_notes, place.notes)
    dm_notes = _with(dm_notes, place.dm_notes)
    if max(len(notes), len(dm_notes)) > limits.NOTE:
        raise Refused(f"Row {place.row:,}: together, its notes are longer than {limits.NOTE:,} characters.")
    return Known(
        id=known.id,
        name=place.name,
        population=scaled(place, options.scale),
        region=place.region or known.region,
        source_id=place.source_id or known.source_id,
        notes=notes,
        dm_notes=dm_notes,
    )


def _with(notes: str, more: str) -> str:
    if more in notes:
        return notes
    return more if notes in more else f"{notes}\n\n{more}"


def _without(notes: str, passage: str) -> str:
    return f"\n\n{notes}\n\n".replace(f"\n\n{passage}\n\n", "\n\n").strip() if passage else notes


def import_places(action: Action, places: Sequence[Place], options: Options) -> Plan:
    """Only new places can start hidden: what was revealed, hidden or retired stays so."""
    campaign = action.campaign
    plan = make_plan(campaign, places, options)
    for start in range(0, len(plan.new), BATCH):
        batch = plan.new[start : start + BATCH]
        Settlement.objects.bulk_create(_model(campaign, each, hidden=options.hidden) for each in batch)
    for start in range(0, len(plan.changed), BATCH):
        # An upsert, because bulk_update() builds a CASE for every row and field.
        Settlement.objects.bulk_create(
            (_model(campaign, after) for _, after in plan.changed[start : start + BATCH]),
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=[name for name in Known._fields if name != "id"] + ["folded_name"],
        )
    return plan


def _model(campaign: Campaign, known: Known, *, hidden: bool = False) -> Settlement:
    values = known._asdict() | {"id": known.id or None}
    return Settlement(campaign_id=campaign.pk, folded_name=fold(known.name), hidden=hidden, **values)

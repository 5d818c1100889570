"""Which of a campaign's settlements each row of a file stands for."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from campaign.engine.errors import Refused
from campaign.engine.words import fold
from campaign.world_import.reading import Place


class Known(NamedTuple):
    """A settlement as it is stored. Far lighter than a model, of which there may be 100,000."""

    id: int
    name: str
    population: int
    region: str
    source_id: str
    notes: str
    dm_notes: str


Either = TypeVar("Either", Place, Known)


def match(places: Iterable[Place], settlements: Iterable[Known]) -> dict[Place, Known]:
    namesakes = _grouped(settlements, lambda each: fold(each.name))
    pairs: dict[Place, Known] = {}
    for name, rows in _grouped(places, lambda each: fold(each.name)).items():
        free = set(namesakes.get(name, ()))
        for rule in (_same_id, _same_region, _only_namesake) if free else ():
            found = dict(rule([row for row in rows if row not in pairs], free))
            pairs |= found
            free -= set(found.values())
    return pairs


def _grouped(items: Iterable[Either], key: Callable[[Either], str]) -> dict[str, list[Either]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def _same_id(rows: list[Place], free: set[Known]) -> Iterator[tuple[Place, Known]]:
    by_id = {known.source_id: known for known in free if known.source_id}
    return ((row, by_id[row.source_id]) for row in rows if row.source_id in by_id)


def _same_region(rows: list[Place], free: set[Known]) -> Iterator[tuple[Place, Known]]:
    by_region = _grouped(free, lambda each: fold(each.region))
    for region, here in _grouped(rows, lambda each: fold(each.region)).items():
        there = by_region.get(region, [])
        unnumbered = [known for known in there if not known.source_id]
        # A row with an Id of its own is never a place that has another.
        row = min(here, key=lambda each: each.source_id)
        candidates = unnumbered if row.source_id else unnumbered or there
        if len(candidates) == 1 and (len(here) == 1 or not row.source_id):
            yield row, candidates[0]
        elif candidates and not row.source_id:
            raise _ambiguous(row, len(candidates))


def _only_namesake(rows: list[Place], free: set[Known]) -> Iterator[tuple[Place, Known]]:
    """Regions that were filled in, or left out, since the last import do not make new places."""
    if len(rows) != 1:
        return
    row = rows[0]
    candidates = [
        known
        for known in free
        if not (row.region and known.region) and not (row.source_id and known.source_id)
    ]
    if len(candidates) == 1:
        yield row, candidates[0]
    elif candidates and not (row.region or row.source_id):
        raise _ambiguous(row, len(candidates))


def _ambiguous(row: Place, count: int) -> Refused:
    return Refused(
        f"Row {row.row:,}: the campaign has {count:,} settlements that {row.name} could be. "
        "Give the row its region or its Id, or rename one of them."
    )

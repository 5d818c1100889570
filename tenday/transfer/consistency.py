"""Whether a file's rows agree with one another. History is added up, never judged again."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

from django.db import models

from campaign import limits
from campaign.engine.errors import Refused
from campaign.engine.money import MOST_GOLD
from campaign.engine.tiers import Tier
from campaign.engine.words import fold, listed
from campaign.models import Skill
from characters.models import Change, Character, Effect, Proficiency, Tracker
from rolls.models import Entry
from tenday.transfer import log_checks
from tenday.transfer.files import damaged, reading
from tenday.transfer.tables import TABLE_OF, TABLES, Rows, Table
from training.models import Bank
from training.models.trainings import MOST_DAYS_HELD

Kind = Change.Kind
# Each ledger: what its balance is called, and how high that can go.
LEDGERS = {
    Kind.GOLD: ("gold", MOST_GOLD),
    Kind.TIER: ("a tier", Tier.LEGENDARY),
    Kind.DAYS: ("banked days", MOST_DAYS_HELD),
}
# A ledger's kind, its character, and its skill or place.
Account = tuple[str, int, int | None]


def check(rows: Rows) -> None:
    for table in TABLES:
        _check_references(table, rows)
        _check_unique(table, rows[table.model])
    _check_per_sheet(rows, Tracker, limits.TRACKERS)
    _check_per_sheet(rows, Effect, limits.EFFECTS)
    _check_expertise(rows)
    _check_calls(rows[Entry])
    _check_balances(rows, _add_up(rows[Change]))


def _check_references(table: Table, rows: Rows) -> None:
    for field in (*table.references, *table.lists):
        there = rows[field.related_model]
        for row in rows[table.model].values():
            value = getattr(row, field.name)
            for number in value if field.many_to_many else (value,):
                if number is not None and number not in there:
                    target = TABLE_OF[field.related_model].name
                    cause = f"it refers to row {number} of {target}, which is not in the file"
                    raise damaged(f"row {row.id} of {table.name}", cause)


def _check_unique(table: Table, rows: Mapping[int, Any]) -> None:
    for constraint in table.model._meta.constraints:
        if not isinstance(constraint, models.UniqueConstraint) or constraint.condition:
            continue
        names = [name.removeprefix("folded_") for name in constraint.fields if name != "campaign"]
        first: dict[tuple[Any, ...], int] = {}
        for row in rows.values():
            key = tuple(fold(row.name) if name == "name" else getattr(row, name) for name in names)
            if first.setdefault(key, row.id) != row.id:
                raise damaged(
                    f"row {row.id} of {table.name}", f"row {first[key]} has the same {listed(names)}"
                )


def _check_per_sheet(rows: Rows, model: type[models.Model], most: int) -> None:
    for character, held in Counter(row.character for row in rows[model].values()).items():
        if held > most:
            name = rows[Character][character].name
            raise Refused(f"{name} has {held:,} {TABLE_OF[model].name}, and a sheet holds up to {most}.")


def _check_expertise(rows: Rows) -> None:
    for row in rows[Proficiency].values():
        if row.expertise and rows[Skill][row.skill].retired:
            raise damaged(f"row {row.id} of proficiencies", "it has Expertise in a retired skill")


def _check_calls(entries: Mapping[int, Any]) -> None:
    parts = defaultdict(list)
    for entry in entries.values():
        if entry.call is not None:
            parts[entry.call].append(entry)
    for call, its_parts in parts.items():
        with reading(f"row {call} of log"):
            log_checks.check_call(entries[call], its_parts)


def _add_up(changes: Mapping[int, Any]) -> Counter[Account]:
    totals: Counter[Account] = Counter()
    for change in changes.values():
        if change.kind not in LEDGERS:
            continue
        about = {Kind.TIER: change.skill, Kind.DAYS: change.place}.get(change.kind)
        account = (change.kind, change.character, about)
        totals[account] += change.amount
        what, most = LEDGERS[change.kind]
        if change.balance != totals[account] or not 0 <= change.balance <= most:
            raise damaged(
                f"row {change.id} of changes", f"its balance of {what} does not follow from those before"
            )
    return totals


def _check_balances(rows: Rows, totals: Counter[Account]) -> None:
    stated: Counter[Account] = Counter()
    for row in rows[Character].values():
        stated[Kind.GOLD, row.id, None] = row.gold
    for row in rows[Proficiency].values():
        stated[Kind.TIER, row.character, row.skill] = row.tier
    for row in rows[Bank].values():
        stated[Kind.DAYS, row.character, row.place] = row.days
    for account in (*stated, *totals):
        if stated[account] != totals[account]:
            kind, character, _ = account
            what, _ = LEDGERS[Kind(kind)]
            name = rows[Character][character].name
            raise damaged(f"{name}’s sheet", f"the sheet and its history disagree on {what}")

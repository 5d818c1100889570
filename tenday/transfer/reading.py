"""From a campaign's file to rows that have passed every check. Nothing here touches the database."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import IO, Any

import msgspec

from campaign.engine.errors import Refused
from campaign.engine.words import fold
from campaign.models import SystemName
from characters.models import Character
from characters.systems import SYSTEMS
from rolls.models import Entry
from tenday.transfer import consistency, log_checks, training_checks
from tenday.transfer.files import CAMPAIGN, Header, content_of, damaged, reading
from tenday.transfer.shapes import row_type
from tenday.transfer.tables import MOST_ROWS, SETTINGS, TABLES, Rows, Table, tables_of

LONGEST_ROW = 2**21
EARLIEST, LATEST = datetime(1970, 1, 1, tzinfo=UTC), datetime(9000, 1, 1, tzinfo=UTC)

_Sections: Any = msgspec.defstruct(
    "Sections",
    [("campaign", msgspec.Raw), *((table.name, msgspec.Raw, msgspec.Raw()) for table in TABLES)],
    bases=(Header,),
    forbid_unknown_fields=True,
)


class _System(msgspec.Struct):
    system: SystemName


class _Numbered(msgspec.Struct, gc=False):
    id: int


@dataclass(frozen=True)
class CampaignFile:
    settings: dict[str, Any]
    rows: Rows


def read_campaign(file: IO[bytes]) -> CampaignFile:
    content = content_of(file, CAMPAIGN)
    # Counted before any is read, so that a file of tiny rows cannot fill the memory.
    if content.count(b'"id"') > MOST_ROWS:
        raise Refused(f"The file is over the limit of {MOST_ROWS:,} rows.")
    with reading("its outline"):
        sections = msgspec.json.decode(content, type=_Sections)
    with reading("the campaign’s settings"):
        system = msgspec.json.decode(sections.campaign, type=_System).system.value
        settings = msgspec.json.decode(sections.campaign, type=row_type(SETTINGS, system))
    rows = {table.model: _table(table, getattr(sections, table.name), system) for table in TABLES}
    consistency.check(rows)
    training_checks.check(rows, settings.day)
    return CampaignFile(msgspec.structs.asdict(settings), rows)


def _table(table: Table, section: msgspec.Raw, system: str) -> dict[int, Any]:
    if table not in tables_of(system):
        if section:
            raise damaged(table.name, f"a {system} campaign has none")
        return {}
    if not section:
        raise damaged(table.name, "they are missing")
    with reading(table.name):
        ids = [row.id for row in msgspec.json.decode(section, type=list[_Numbered])]
    if len(ids) > table.most:
        raise Refused(f"The file has {len(ids):,} {table.name}, and a campaign holds up to {table.most:,}.")

    decode = msgspec.json.Decoder(row_type(table, system)).decode
    rows: dict[int, Any] = {}
    for number, text in zip(ids, msgspec.json.decode(section, type=list[msgspec.Raw]), strict=True):
        try:
            if number in rows or len(text) > LONGEST_ROW:
                raise Refused("it is there twice" if number in rows else "it is far too long")
            rows[number] = decode(text)
            _check_row(table, rows[number], system)
        except (ValueError, msgspec.DecodeError) as error:
            raise damaged(f"row {number} of {table.name}", error) from None
    return dict(sorted(rows.items()))


def _check_row(table: Table, row: Any, system: str) -> None:
    if hasattr(row, "at") and not EARLIEST < row.at < LATEST:
        raise Refused(f"its time is not between the years {EARLIEST.year} and {LATEST.year}")
    if table.model is Entry:
        log_checks.check_entry(row, system)
    elif table.model is Character:
        SYSTEMS[system].sheet.abilities.check(row.abilities)
        row.abilities = msgspec.json.encode(row.abilities).decode()
    if table.is_named and not fold(row.name):
        raise Refused("its name is blank")

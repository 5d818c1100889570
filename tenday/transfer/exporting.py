"""Writing a campaign as one JSON file, a row to a line."""

from collections import defaultdict
from collections.abc import Iterator
from typing import IO, Any

import msgspec
from django.db import models
from django.db.models.functions import Cast, Coalesce

from characters.models import Character
from tenday.hosting.schema import snapshot
from tenday.transfer.files import CAMPAIGN, VERSION
from tenday.transfer.shapes import row_type
from tenday.transfer.tables import SETTINGS, Table, tables_of

BATCH = 1_000
# For each model, a row's number in the file by its id here. The file says nothing of this server's ids.
Numbers = dict[type[models.Model], dict[int, int]]


def write_campaign(campaign_id: int, file: IO[bytes]) -> None:
    encode = msgspec.json.Encoder().encode
    with snapshot():
        settings = SETTINGS.rows_of(campaign_id).values(*(field.name for field in SETTINGS.fields)).get()
        system = settings["system"]
        file.write(b'{"format":%b,"version":%d,\n' % (encode(CAMPAIGN.name), VERSION))
        file.write(b'"campaign":%b' % encode(row_type(SETTINGS, system)(**settings)))
        numbers: Numbers = defaultdict(dict)
        for table in tables_of(system):
            ids = table.rows_of(campaign_id).values_list("pk", flat=True)
            numbers[table.model] = {pk: number for number, pk in enumerate(ids, start=1)}
        for table in tables_of(system):
            file.write(b",\n%b:[" % encode(table.name))
            for position, row in enumerate(_rows(table, campaign_id, system, numbers)):
                file.write((b",\n" if position else b"\n") + encode(row))
            file.write(b"]")
        file.write(b"}\n")


def _rows(table: Table, campaign_id: int, system: str, numbers: Numbers) -> Iterator[msgspec.Struct]:
    shape = row_type(table, system)
    columns = _columns(table)
    lists = {field.name: _lists(table, field, campaign_id, numbers) for field in table.lists}
    decoders = {
        each.name: msgspec.json.Decoder(each.type)
        for each in msgspec.structs.fields(shape)
        if isinstance(columns.get(each.name), Cast)
    }
    for values in table.rows_of(campaign_id).values_list(*columns.values()).iterator(BATCH):
        row = dict(zip(columns, values, strict=True))
        for name, by_row in lists.items():
            row[name] = tuple(sorted(by_row[row["id"]]))
        for name, decoder in decoders.items():
            row[name] = row[name] and decoder.decode(row[name])
        for field in table.references:
            row[field.name] = row[field.name] and numbers[field.related_model][row[field.name]]
        row["id"] = numbers[table.model][row["id"]]
        yield shape(**row)


def _columns(table: Table) -> dict[str, Any]:
    columns: dict[str, Any] = {"id": "pk"}
    for field in table.fields:
        # JSON comes as text, which msgspec reads several times faster than the ORM does.
        is_json = isinstance(field, models.JSONField)
        columns[field.name] = Cast(field.name, models.TextField()) if is_json else field.name
    if table.model is Character:
        columns["player"] = Coalesce("owner__user__username", "former_player__name", models.Value(""))
    return columns


def _lists(table: Table, field: Any, campaign_id: int, numbers: Numbers) -> dict[int, list[int]]:
    by_row = defaultdict(list)
    for pk, listed in table.rows_of(campaign_id).values_list("pk", field.name):
        if listed:
            by_row[pk].append(numbers[field.related_model][listed])
    return by_row

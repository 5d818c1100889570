"""Storing a checked file as a new campaign."""

from collections.abc import Iterator
from operator import attrgetter
from typing import Any

from django.db import IntegrityError, connection, models, transaction

from campaign.accounts.policy import campaign_obstacle
from campaign.engine.errors import Refused
from campaign.engine.words import fold
from campaign.models import Campaign, Member, Role, User
from characters.models import Character
from tenday.models import FormerPlayer
from tenday.transfer import database
from tenday.transfer.files import damaged
from tenday.transfer.reading import CampaignFile
from tenday.transfer.tables import TABLES, Table, path_to_campaign

# For each model, a row's id here by its number in the file.
Ids = dict[type[models.Model], dict[int, int]]


@transaction.atomic
def import_campaign(founder: User, file: CampaignFile) -> Member:
    """Returns the founder's seat, as its DM, who holds every sheet until they hand it over."""
    if obstacle := campaign_obstacle(founder):
        raise Refused(obstacle)
    campaign = Campaign.objects.create(**file.settings)
    ids: Ids = {
        model: dict(zip(rows, database.fresh_ids(model, len(rows)), strict=True))
        for model, rows in file.rows.items()
    }
    for table in TABLES:
        try:
            _insert(table, file.rows[table.model], ids, campaign)
        except IntegrityError as error:
            raise damaged(table.name, f"a row breaks a rule ({str(error).splitlines()[0]})") from None
    FormerPlayer.objects.bulk_create(
        FormerPlayer(character_id=ids[Character][row.id], name=row.player)
        for row in file.rows[Character].values()
        if row.player
    )
    return Member.objects.create(campaign=campaign, user=founder, role=Role.DM)


def _insert(table: Table, rows: dict[int, Any], ids: Ids, campaign: Campaign) -> None:
    own = ids[table.model]
    columns: dict[str, Iterator[Any]] = {"id": iter(own.values())}
    for field in table.fields:
        columns[field.column] = _values(field, rows, ids)
    if table.is_named:
        columns["folded_name"] = (fold(row.name) for row in rows.values())
    if path_to_campaign(table.model) == "campaign__pk":
        columns["campaign_id"] = (campaign.pk for _ in rows)
    database.insert(table.model, list(columns), zip(*columns.values(), strict=True))

    for field in table.lists:
        theirs = ids[field.related_model]
        pairs = (
            (own[row.id], theirs[each]) for row in rows.values() for each in set(getattr(row, field.name))
        )
        database.insert(
            field.remote_field.through, [field.m2m_column_name(), field.m2m_reverse_name()], pairs
        )


def _values(field: Any, rows: dict[int, Any], ids: Ids) -> Iterator[Any]:
    values = map(attrgetter(field.name), rows.values())
    if field.is_relation:
        return map(ids[field.related_model].get, values)
    if isinstance(field, models.DateTimeField):
        return map(connection.ops.adapt_datetimefield_value, values)
    return values

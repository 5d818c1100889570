"""A campaign's table of prices and days."""

from dataclasses import asdict, fields

from campaign.engine.schedules import BOOK_RATES, Rate
from campaign.models import Campaign
from training.models import HouseRate

COLUMNS = tuple(column.name for column in fields(Rate))


def rates_of(campaign: Campaign) -> dict[int, Rate]:
    rows = HouseRate.objects.filter(campaign=campaign.pk).values_list("tier", *COLUMNS)
    return BOOK_RATES | {tier: Rate(*figures) for tier, *figures in rows}


def set_rate(campaign: Campaign, tier: int, rate: Rate) -> None:
    HouseRate.objects.update_or_create(campaign=campaign, tier=tier, defaults=asdict(rate))

"""Starting a campaign and changing its own settings."""

from django.db import transaction

from campaign.accounts.policy import campaign_obstacle
from campaign.actions import Action
from campaign.engine import Refused, calendar
from campaign.engine.words import count, number
from campaign.models import Campaign, Member, Role, SystemName, User
from characters.systems import system_of
from rolls import log
from training.services.records import DATE


@transaction.atomic
def start(founder: User, name: str, system: str = SystemName.D10, day: int = 1) -> Member:
    """Returns the founder's seat, as its DM."""
    if obstacle := campaign_obstacle(founder):
        raise Refused(obstacle)
    campaign = Campaign.objects.create(name=name, system=system, day=day, awaits_rolls=False)
    system_of(campaign).stock(campaign)
    return Member.objects.create(campaign=campaign, user=founder, role=Role.DM)


def set_date(action: Action, day: int, words: str = "") -> None:
    """Moves the date and nothing else: nobody gains downtime by it."""
    campaign = action.campaign
    if day == campaign.day:
        return
    campaign.day = day
    campaign.save(update_fields=["day"])
    event = action.event(DATE, f"The date was set to day {number(day)}")
    log.notice(action, event, f"{words}It is day {number(day)}.", "Date").save()


def advance_date(action: Action, days: int) -> None:
    set_date(action, calendar.day_after(action.campaign.day, days), f"{count(days, 'day')} passed. ")

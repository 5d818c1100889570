"""The one lock. Services run only under it, and an Action tells them the campaign and who acts."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction

from campaign import live
from campaign.engine.dice import Dice, system_dice
from campaign.models import Campaign, Event, Member


@dataclass
class Action:
    campaign: Campaign
    member: Member
    dice: Dice = system_dice

    @property
    def author(self) -> str:
        return str(self.member)

    def event(self, kind: str, summary: str = "") -> Event:
        """Open the event that this action's ledger rows share."""
        self.redraw_pages()
        return Event.objects.create(
            campaign=self.campaign, kind=kind, summary=summary, author=self.author, day=self.campaign.day
        )

    def redraw_pages(self) -> None:
        """Note that more than the log has changed."""
        campaign = self.campaign
        if campaign.state_revision != campaign.revision:
            campaign.state_revision = campaign.revision
            campaign.save(update_fields=["state_revision"])


def lock(campaign_id: int) -> Campaign | None:
    """Lock the campaign, raise its revision and read it, in one statement. Needs a transaction."""
    rows = Campaign.objects.raw(
        "UPDATE campaign_campaign SET revision = revision + 1 WHERE id = %s RETURNING *", [campaign_id]
    )
    return next(iter(rows), None)


@contextmanager
def acting(member: Member, dice: Dice = system_dice) -> Iterator[Action]:
    """Act outside a request. Load what the service needs inside the block: earlier reads may be stale."""
    with transaction.atomic():
        campaign = lock(member.campaign_id)
        if campaign is None:
            raise Campaign.DoesNotExist
        member.campaign = campaign
        action = Action(campaign, member, dice)
        yield action
        action.redraw_pages()
        live.announce(campaign.pk)

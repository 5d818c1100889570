"""A campaign's invite link, and following it."""

import secrets
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from campaign import actions, live
from campaign.actions import Action
from campaign.engine.errors import Refused
from campaign.models import Campaign, Invite, User

MOST_MEMBERS = 200
USUAL_DAYS = 7
UNKNOWN = "The DM has revoked or replaced it, or it was not copied whole. Ask your DM for a new link."


def working(campaign: Campaign) -> Invite | None:
    invite = Invite.objects.filter(campaign=campaign).first()
    return invite if invite and not invite.expired else None


def offer(action: Action) -> Invite:
    """The working link, or a new one. A second DM's tap must not spoil a link that is already sent."""
    return working(action.campaign) or replace(action)


def replace(action: Action, days: int | None = USUAL_DAYS) -> Invite:
    revoke(action)
    token = secrets.token_hex(12)
    return Invite.objects.create(campaign=action.campaign, token=token, expires_at=_expiry(days))


def set_life(action: Action, days: int | None) -> None:
    """Counted from now. With no number of days, the link works until it is revoked."""
    invite = working(action.campaign)
    if invite is None:
        raise Refused("The link has expired or been revoked. Make a new one.")
    invite.expires_at = _expiry(days)
    invite.save(update_fields=["expires_at"])


def revoke(action: Action) -> None:
    Invite.objects.filter(campaign=action.campaign).delete()


def _expiry(days: int | None) -> datetime | None:
    return timezone.now() + timedelta(days=days) if days else None


def find(token: str) -> Invite:
    invites = Invite.objects.select_related("campaign")
    invite = invites.filter(token=token).first() if token.isalnum() else None
    if invite is None:
        raise Refused(UNKNOWN)
    return invite


def check(invite: Invite) -> None:
    if invite.expired:
        raise Refused("It has expired. Ask your DM for a new link.")
    if invite.campaign.archived:
        raise Refused("The campaign is archived. Ask your DM to reopen it, then follow the link again.")
    if invite.campaign.members.count() >= MOST_MEMBERS:
        raise Refused(f"A campaign holds at most {MOST_MEMBERS} people. Ask your DM to make room.")


@transaction.atomic
def accept(invite: Invite, user: User) -> None:
    campaign = actions.lock(invite.campaign_id)
    if campaign is None:
        raise Refused(UNKNOWN)
    if campaign.members.filter(user=user).exists():
        return
    check(find(invite.token))  # Read again, now that the lock is held.
    Action(campaign, campaign.members.create(user=user)).redraw_pages()
    live.announce(campaign.pk)

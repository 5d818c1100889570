"""What the host lets people do on this server."""

from campaign import limits
from campaign.models import Role, ServerPolicy, User


def current() -> ServerPolicy:
    return ServerPolicy.objects.first() or ServerPolicy()


def locked() -> ServerPolicy:
    """Needs a transaction. Take it before any account's or campaign's lock."""
    return ServerPolicy.objects.select_for_update().get_or_create(pk=1)[0]


def campaign_obstacle(user: User) -> str:
    """Why this person may not start or import a campaign, or nothing."""
    if user.memberships.filter(role=Role.DM).count() >= limits.CAMPAIGNS_OF_A_DM:
        return f"One account runs at most {limits.CAMPAIGNS_OF_A_DM} campaigns. Delete or leave one first."
    if user.is_host or user.may_start_campaigns or current().anyone_starts_campaigns:
        return ""
    return "On this server the host chooses who may start campaigns. Ask the host, or ask a DM for an invite."

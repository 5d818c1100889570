"""What the host lets people do on this server."""

from campaign.models import User


def campaign_obstacle(user: User) -> str:
    """Why this person may not start or import a campaign, or nothing."""
    return ""

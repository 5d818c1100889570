"""What other pages show of characters."""

from campaign.access import TableRequest
from characters.models import Notice

NEWS_AT_ONCE = 12


def news(request: TableRequest) -> list[Notice]:
    """The oldest unread news about one's own characters."""
    return list(Notice.objects.filter(character__owner=request.member.pk)[:NEWS_AT_ONCE])

"""What other pages show of characters."""

from django.db.models import QuerySet

from campaign.access import TableRequest
from campaign.prepared import prepared
from characters.models import Notice

NEWS_AT_ONCE = 12


def news(request: TableRequest) -> list[Notice]:
    """The oldest unread news about one's own characters."""
    return _notices_for(request.member.pk)


@prepared
def _notices_for(member: int) -> QuerySet[Notice]:
    return Notice.objects.filter(character__owner=member)[:NEWS_AT_ONCE]

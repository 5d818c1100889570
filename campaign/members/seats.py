"""Who sits at a campaign's table, and as what. A campaign always keeps a DM."""

from django.db.models import Exists, OuterRef, QuerySet

from campaign import live
from campaign.actions import Action
from campaign.engine.errors import Refused
from campaign.models import Member, Role


def sole_dm_seats() -> QuerySet[Member]:
    dms = Member.objects.filter(role=Role.DM)
    others = dms.filter(campaign=OuterRef("campaign")).exclude(pk=OuterRef("pk"))
    return dms.filter(~Exists(others)).select_related("campaign", "user").order_by("campaign")


def only_dm(member: Member) -> str:
    return (
        f"{member} is the only DM of {member.campaign}. First make someone else a DM on its People page, "
        "or delete the campaign in its settings."
    )


def last_dm_obstacle(member: Member) -> str:
    return only_dm(member) if sole_dm_seats().filter(pk=member.pk).exists() else ""


def set_role(action: Action, member: Member, role: str) -> None:
    if role == Role.PLAYER:
        _let_go(action, member)
    member.role = role
    member.save(update_fields=["role"])


def remove(action: Action, member: Member) -> None:
    """Their characters stay, as nobody's, which is how the DM holds a sheet."""
    _let_go(action, member)
    member.delete()


def _let_go(action: Action, member: Member) -> None:
    if obstacle := last_dm_obstacle(member):
        raise Refused(obstacle)
    live.announce(action.campaign.pk, reauthorise=True)

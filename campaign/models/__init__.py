from campaign.models.campaigns import Campaign, Event, Member, Receipt, Role, SystemName
from campaign.models.invites import Invite
from campaign.models.people import ServerPolicy, User
from campaign.models.skills import Skill
from campaign.models.world import Settlement

__all__ = [
    "Campaign",
    "Event",
    "Invite",
    "Member",
    "Receipt",
    "Role",
    "ServerPolicy",
    "Settlement",
    "Skill",
    "SystemName",
    "User",
]

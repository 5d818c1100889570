from campaign.models.campaigns import Campaign, Event, Member, Receipt, Role, SystemName
from campaign.models.people import User
from campaign.models.skills import Skill
from campaign.models.world import Settlement

__all__ = ["Campaign", "Event", "Member", "Receipt", "Role", "Settlement", "Skill", "SystemName", "User"]

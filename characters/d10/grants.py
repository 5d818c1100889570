from campaign.actions import Action
from campaign.engine.errors import Refused
from campaign.engine.tiers import Tier
from campaign.models import Skill
from characters import ledger
from characters.models import Character


def grant(action: Action, character: Character, skill: Skill, tier: int | None, reason: str) -> Tier:
    """The DM sets a tier, for a feat or to correct a mistake. No tier means one up."""
    current = ledger.proficiency(character, skill).tier
    if tier == current:
        raise Refused(f"{skill.name} is already {Tier(current).label}.", "tier")
    event = action.event("grant", f"The DM changed {character.name}’s tier in {skill.name}")
    reached = Tier(
        ledger.change_tier(event, character, skill, 1 if tier is None else tier - current, reason).tier
    )
    ledger.notify(event, character, f"The DM made {character.name} {reached.label} in {skill.name}: {reason}")
    return reached

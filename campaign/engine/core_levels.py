"""Core levels: every fifth level brings one, and with it a boost of one tier."""

from collections.abc import Collection

from campaign.engine.tiers import Tier

EVERY = 5
LEVELS_PER_CAP = 10


def reached(level: int) -> list[int]:
    return list(range(EVERY, level + 1, EVERY))


def owed(level: int, taken: Collection[int]) -> list[int]:
    return [core for core in reached(level) if core not in taken]


def tier_cap(level: int) -> Tier:
    return Tier(min(Tier.NOVICE + level // LEVELS_PER_CAP, Tier.LEGENDARY))


def first_level_allowing(tier: int) -> int:
    """The lowest level whose cap admits the tier."""
    return max(1, (tier - Tier.NOVICE) * LEVELS_PER_CAP)


def boost_obstacle(core_level: int, skill: str, tier: int) -> str:
    """Why the boost of that core level cannot raise the skill from that tier, or nothing."""
    if tier >= Tier.LEGENDARY:
        return f"{skill} is already Legendary, the highest tier."
    cap = tier_cap(core_level)
    if tier < cap:
        return ""
    return (
        f"The boost from level {core_level} is capped at {cap.label}, and {skill} is {Tier(tier).label}. "
        f"A boost to {Tier(tier + 1).label} needs a core level from level {first_level_allowing(tier + 1)}."
    )

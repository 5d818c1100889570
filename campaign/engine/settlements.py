"""What a settlement's population makes it, and how far it can teach."""

from dataclasses import dataclass

from campaign.engine.tiers import Tier

MOST_POPULATION = 1_000_000_000


@dataclass(frozen=True)
class Size:
    name: str
    least_population: int
    highest_tier: Tier
    specialists: str


SIZES = (
    Size("Wilderness", 0, Tier.UNTRAINED, "none"),
    Size("Thorp", 20, Tier.NOVICE, "2 to 4, of low proficiency"),
    Size("Hamlet", 81, Tier.ADEPT, "10 to 20, of low proficiency"),
    Size("Village", 401, Tier.ADEPT, "20 to 50, a handful moderate"),
    Size("Small Town", 901, Tier.EXPERT, "50 to 100, several moderate"),
    Size("Large Town", 2_001, Tier.EXPERT, "100 to 250, many moderate, a handful high"),
    Size("Small City", 5_001, Tier.MASTER, "250 to 600, many moderate and high"),
    Size("Large City", 12_001, Tier.MASTER, "over 1,000, of most ranks"),
    Size("Metropolis", 25_001, Tier.LEGENDARY, "any number, at least one Grandmaster"),
)


def size_of(population: int) -> Size:
    return next(size for size in reversed(SIZES) if population >= size.least_population)


def smallest_teaching(tier: int) -> Size:
    return next(size for size in SIZES if size.highest_tier >= tier)

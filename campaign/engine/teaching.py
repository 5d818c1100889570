"""Who may teach which tier, where, and for how much."""

from dataclasses import dataclass
from enum import IntEnum

from campaign.engine import core_levels, money
from campaign.engine.settlements import size_of, smallest_teaching
from campaign.engine.tiers import Tier
from campaign.engine.words import with_article

LIST_PRICE_PERCENT = 100
MOST_PRICE_PERCENT = 10_000


class Rank(IntEnum):
    """A trainer's standing in a skill. Below Adept nobody teaches."""

    ADEPT = 2
    EXPERT = 3
    MASTER = 4
    LEGEND = 5
    GRANDMASTER = 6

    @property
    def label(self) -> str:
        return self.name.title()

    @property
    def teaches(self) -> Tier:
        return Tier(self - 1)


def least_rank(tier: int) -> Rank:
    return Rank(tier + 1)


def least_population(tier: int) -> int:
    return smallest_teaching(tier).least_population


@dataclass(frozen=True)
class Venue:
    name: str
    population: int
    retired: bool = False


@dataclass(frozen=True)
class Teacher:
    """A trainer, as far as one skill goes. One with no venue travels with the party."""

    name: str
    rank: int | None
    venue: Venue | None = None
    exceptional: bool = False
    unwilling: bool = False
    retired: bool = False


@dataclass(frozen=True)
class Finding:
    """One rule, checked: a few words, and where it does not hold, the full reason."""

    brief: str
    obstacle: str = ""


def first_obstacle(findings: list[Finding]) -> str:
    return next((finding.obstacle for finding in findings if finding.obstacle), "")


def size_needed(tier: int) -> str:
    return smallest_teaching(tier).name + ("" if tier == Tier.LEGENDARY else " or larger")


def venue_finding(venue: Venue, tier: int, example: str = "") -> Finding:
    """`example` is a settlement that is large enough."""
    if venue.retired:
        return Finding(f"{venue.name} is retired", f"Nobody teaches in {venue.name} any more.")
    size = size_of(venue.population)
    reach = f"teaches up to {size.highest_tier.label}" if size.highest_tier else "teaches nothing"
    brief = f"A {size.name} {reach}"
    if size.highest_tier >= tier:
        return Finding(brief)
    needed = size_needed(tier)
    such_as = f", such as {example}" if example else ""
    return Finding(
        brief, f"{venue.name} is a {size.name} and {reach}. {Tier(tier).label} needs a {needed}{such_as}."
    )


def _rank_finding(teacher: Teacher, skill: str, tier: int) -> Finding:
    if teacher.rank is None:
        return Finding(f"{teacher.name} does not teach it", f"{teacher.name} does not teach {skill}.")
    rank = Rank(teacher.rank)
    brief = f"{teacher.name} is {with_article(rank.label)}"
    if rank.teaches >= tier:
        return Finding(brief)
    return Finding(
        brief,
        f"{brief} of {skill} and teaches up to {rank.teaches.label}. "
        f"{Tier(tier).label} needs {with_article(least_rank(tier).label)}.",
    )


def teacher_findings(teacher: Teacher, skill: str, tier: int, example: str = "") -> list[Finding]:
    if teacher.venue is None:
        place = Finding("Travels with the party")
    elif teacher.exceptional and not teacher.venue.retired:
        place = Finding(f"Exceptional in {teacher.venue.name}")
    else:
        place = venue_finding(teacher.venue, tier, example)
    findings = [place, _rank_finding(teacher, skill, tier)]
    if teacher.retired:
        findings.insert(0, Finding(f"{teacher.name} is retired", f"{teacher.name} no longer teaches."))
    elif teacher.unwilling:
        findings.append(Finding(f"{teacher.name} is unwilling", f"{teacher.name} is unwilling to teach."))
    return findings


def highest_taught(teacher: Teacher) -> Tier:
    """Untrained where the teacher can give nothing."""
    for tier in reversed(Tier):
        if tier and not first_obstacle(teacher_findings(teacher, "", tier)):
            return tier
    return Tier.UNTRAINED


def cap_obstacle(student: str, level: int, tier: int, *, cap_binds: bool) -> str:
    cap = core_levels.tier_cap(level)
    if not cap_binds or tier <= cap:
        return ""
    return (
        f"In this campaign the level cap binds training. At level {level}, {student} can train up to "
        f"{cap.label}; {Tier(tier).label} needs level {core_levels.first_level_allowing(tier)}."
    )


def purse_finding(student: str, gold: int, price: int) -> Finding:
    brief = f"{student} has {money.gp(gold)}"
    if gold >= price:
        return Finding(brief)
    short = f"{brief}, {money.figure(price - gold)} short"
    return Finding(short, f"{short}. There are no debts: lower the price, or set a trade or a quest.")


def asking_price(list_price: int | None, percent: int = LIST_PRICE_PERCENT) -> int | None:
    """To the nearest hundredth. No list price means that the DM names it."""
    if list_price is None:
        return None
    return min((list_price * percent + LIST_PRICE_PERCENT // 2) // LIST_PRICE_PERCENT, money.MOST_GOLD)

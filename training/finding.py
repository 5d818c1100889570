"""Finding who teaches a skill. Only what every player may know is ever found here."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.db.models import Min, Q, QuerySet

from campaign.engine import Tier, teaching
from campaign.engine.schedules import Rate
from campaign.models import Campaign, Settlement, Skill
from campaign.pickers import searched
from training.models import TrainerRank
from training.models.trainers import TrainerRankQuerySet

TAUGHT_TIERS = [tier for tier in Tier if tier]
READ_AHEAD = 16


def matching(found: TrainerRankQuerySet, search: str) -> TrainerRankQuerySet:
    """By the trainer's name or the settlement's."""
    if wanted := searched(search):
        named = Q(trainer__folded_name__contains=wanted) | Q(trainer__place__folded_name__contains=wanted)
        return found.filter(named)
    return found


def teachers_of(skill: Skill) -> TrainerRankQuerySet:
    return TrainerRank.objects.public().filter(skill=skill)


@dataclass(frozen=True)
class Lesson:
    """One trainer's answer to someone who wants one tier."""

    expertise: TrainerRank
    price: int | None
    obstacle: str

    @classmethod
    def of(cls, expertise: TrainerRank, skill: Skill, tier: int, rate: Rate, example: str = "") -> "Lesson":
        findings = teaching.teacher_findings(expertise.teacher, skill.name, tier, example)
        price = teaching.asking_price(rate.price, expertise.trainer.price_percent)
        return cls(expertise, price, teaching.first_obstacle(findings))


def _open_places(campaign: Campaign) -> QuerySet[Settlement]:
    return Settlement.objects.filter(campaign=campaign.pk, hidden=False, retired=False)


def large_enough(campaign: Campaign, tier: int) -> str:
    """The name of a known settlement whose size allows the tier."""
    places = _open_places(campaign).filter(population__gte=teaching.least_population(tier))
    return places.order_by("folded_name").values_list("name", flat=True).first() or ""


def examples(wanted: Collection[tuple[int, int]]) -> dict[tuple[int, int], str]:
    """For each skill and tier wanted, a known settlement that is large enough and has a trainer for it."""
    if not wanted:
        return {}
    names = {
        Tier(tier).name: Min(
            "trainer__place__name",
            filter=Q(
                rank__gte=teaching.least_rank(tier),
                trainer__place__population__gte=teaching.least_population(tier),
            ),
        )
        for _, tier in wanted
    }
    willing = TrainerRank.objects.public().filter(trainer__unwilling=False, trainer__place__retired=False)
    rows = willing.filter(skill__in={skill for skill, _ in wanted}).values("skill").annotate(**names)
    return {(row["skill"], Tier[name]): row[name] or "" for row in rows for name in names}


def best_teachers(
    skill: Skill, tiers: Iterable[int], near: int | None, most: int
) -> dict[int, list[TrainerRank]]:
    """For each of some rising tiers, the nearest and cheapest. Whoever teaches one teaches those below it."""
    best: dict[int, list[TrainerRank]] = {}
    found: list[TrainerRank] = []
    there_are_more = True
    for tier in tiers:
        found = [each for each in found if teaching.highest_taught(each.teacher) >= tier]
        if there_are_more and len(found) < most:
            found = list(teachers_of(skill).teaching(tier).nearest_first(near)[:READ_AHEAD])
            there_are_more = len(found) == READ_AHEAD
        best[tier] = found[:most]
    return best

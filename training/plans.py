"""A character's plan for one skill: the engine's stages, with the known places that teach each."""

from collections.abc import Mapping
from dataclasses import dataclass

from campaign.engine import Tier, planner, teaching
from campaign.engine.planner import Quote, Stage
from campaign.engine.schedules import Rate
from campaign.models import Skill
from characters.d10.sheet import D10Sheet
from training import finding
from training.finding import Lesson
from training.progress import Progress

TEACHERS_NAMED = 3


@dataclass(frozen=True)
class PlannedStep:
    stage: Stage
    list_price: int | None
    # The nearest and cheapest known trainers. The step is priced with the first.
    lessons: list[Lesson]
    more: bool
    paid: bool
    # Why the level cap would not allow it yet.
    capped: str

    @property
    def size(self) -> str:
        return teaching.size_needed(self.stage.tier)

    @property
    def rank(self) -> teaching.Rank:
        return teaching.least_rank(self.stage.tier)


@dataclass(frozen=True)
class Plan:
    steps: list[PlannedStep]
    core_levels: list[str]  # those that list the skill

    @property
    def gold(self) -> int:
        return sum(step.stage.quote.price or 0 for step in self.steps)

    @property
    def days(self) -> int:
        return round(sum(step.stage.mean_days or 0 for step in self.steps))

    @property
    def is_complete(self) -> bool:
        """Whether every step has a price and a length, so that the totals are the whole of it."""
        return all(step.stage.quote.price is not None and step.stage.mean_days for step in self.steps)


def make(
    sheet: D10Sheet, skill: Skill, goal: int, rates: Mapping[int, Rate], current: Progress | None
) -> Plan:
    campaign, character = sheet.campaign, sheet.character
    paid = current.training if current and current.under_way else None
    lessons, quotes = {}, {}
    tiers = range(sheet.tier(skill) + 1, goal + 1)
    for tier, teachers in finding.best_teachers(skill, tiers, character.place_id, TEACHERS_NAMED + 1).items():
        rate = rates[tier]
        lessons[tier] = [Lesson.of(each, skill, tier, rate) for each in teachers]
        price = lessons[tier][0].price if lessons[tier] else rate.price
        quotes[tier] = Quote(price, rate.schedule(campaign.training_check))
    if paid:
        quotes[paid.tier] = Quote(0, paid.schedule.after(paid.days), paid.pool_rules)

    taken = [each.level for each in sheet.core_levels]
    steps = [
        PlannedStep(
            stage,
            rates[stage.tier].price,
            lessons[stage.tier][:TEACHERS_NAMED],
            more=len(lessons[stage.tier]) > TEACHERS_NAMED,
            paid=bool(paid and paid.tier == stage.tier),
            capped=teaching.cap_obstacle(
                character.name, character.level, stage.tier, cap_binds=campaign.cap_binds_training
            ),
        )
        for stage in planner.plan(sheet.check(skill), quotes, character.gold, taken)
    ]
    listing = campaign.core_levels.filter(skills=skill, retired=False).values_list("name", flat=True)
    return Plan(steps, list(listing))


def goals(sheet: D10Sheet, skill: Skill) -> list[Tier]:
    return [tier for tier in Tier if tier > sheet.tier(skill)]

"""Trainers as the world's pages list them: what each teaches, and what the reader could ask for."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from campaign.access import TableRequest
from campaign.engine import Tier, teaching
from campaign.engine.schedules import Rate
from characters.d10.sheet import D10Sheet
from characters.models import IN_PLAY, Character
from characters.systems import load_d10_sheets
from training import finding, progress
from training.finding import Lesson
from training.models import Trainer, TrainerRank
from training.rates import rates_of


@dataclass(frozen=True)
class Prospect:
    """One of the reader's characters, and the next tier of one skill."""

    character: Character
    tier: Tier
    price: int | None
    obstacle: str
    already: str  # words for a training of the skill that is open


@dataclass
class Subject:
    expertise: TrainerRank
    highest: Tier
    prices: dict[Tier, int | None]
    prospects: list[Prospect] = field(default_factory=list)

    @property
    def is_held_back(self) -> bool:
        """Whether the trainer could teach further in a larger settlement."""
        trainer = self.expertise.trainer
        return self.highest < teaching.Rank(self.expertise.rank).teaches and not (
            trainer.unwilling or trainer.retired
        )


def subjects_of(request: TableRequest, trainers: Iterable[Trainer]) -> dict[Trainer, list[Subject]]:
    by_number = {trainer.pk: trainer for trainer in trainers}
    found: dict[Trainer, list[Subject]] = {trainer: [] for trainer in by_number.values()}
    if not found:
        return found
    rates = rates_of(request.campaign)
    ranks = TrainerRank.objects.filter(trainer__in=list(by_number), skill__retired=False).select_related(
        "skill"
    )
    for expertise in ranks.order_by("-rank", "skill__folded_name"):
        trainer = expertise.trainer = by_number[expertise.trainer_id]
        highest = teaching.highest_taught(expertise.teacher)
        prices = {
            tier: teaching.asking_price(rates[tier].price, trainer.price_percent)
            for tier in finding.TAUGHT_TIERS[:highest]
        }
        found[trainer].append(Subject(expertise, highest, prices))
    offered = [
        each for trainer in found for each in found[trainer] if not (trainer.is_secret or trainer.retired)
    ]
    _add_prospects(request, offered, rates)
    return found


def _add_prospects(request: TableRequest, subjects: Sequence[Subject], rates: Mapping[int, Rate]) -> None:
    own = list(request.member.characters.filter(status__in=IN_PLAY).order_by("id"))
    if not own or not subjects:
        return
    sheets = load_d10_sheets(request.campaign, own, ())
    next_tiers = ((each, sheet.tier(each.expertise.skill) + 1) for each in subjects for sheet in sheets)
    out_of_reach = {
        (each.expertise.skill_id, tier) for each, tier in next_tiers if each.highest < tier <= Tier.LEGENDARY
    }
    examples = defaultdict(str, finding.examples(out_of_reach))
    already = {
        (each.training.character_id, each.training.skill_id): "is training"
        if each.under_way
        else "has asked for"
        for each in progress.load(sheets)
        if each.under_way or each.waits
    }
    for subject in subjects:
        skill = subject.expertise.skill
        for sheet in sheets:
            if (tier := sheet.tier(skill) + 1) <= Tier.LEGENDARY:
                lesson = Lesson.of(subject.expertise, skill, tier, rates[tier], examples[skill.pk, tier])
                subject.prospects.append(
                    _prospect(sheet, lesson, already.get((sheet.character.pk, skill.pk), ""))
                )


def _prospect(sheet: D10Sheet, lesson: Lesson, already: str) -> Prospect:
    skill = lesson.expertise.skill
    obstacle = progress.student_obstacle(sheet, skill) or lesson.obstacle
    return Prospect(sheet.character, Tier(sheet.tier(skill) + 1), lesson.price, obstacle, already)

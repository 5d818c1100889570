"""Where trainings stand: who may train, what has lapsed, what is paused, and what the next day feeds."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from django.db.models import OuterRef, Q, Subquery

from campaign.engine import PoolCheck, Refused, Tier, schedules, teaching
from campaign.engine.downtime import Course
from campaign.models import Skill
from characters.d10.sheet import D10Sheet
from characters.models import Status
from training.models import State, Trainer, TrainerRank, Training
from training.models.trainings import OPEN


def student_obstacle(sheet: D10Sheet, skill: Skill) -> str:
    """Why the character cannot go for the skill's next tier, whoever would teach it."""
    character, tier = sheet.character, sheet.tier(skill)
    if character.npc:
        return "An NPC does not train. The DM sets its tiers on its sheet."
    if character.is_draft:
        return f"{character.name} can train once the DM has accepted the sheet."
    if character.status == Status.RETIRED:
        return f"{character.name} is retired."
    if skill.retired:
        return f"{skill.name} is retired, and is no longer taught."
    if tier == Tier.LEGENDARY:
        return f"{character.name} is Legendary in {skill.name}, the highest tier."
    cap_binds = sheet.campaign.cap_binds_training
    return teaching.cap_obstacle(character.name, character.level, tier + 1, cap_binds=cap_binds)


def trainer_findings(trainer: Trainer, skill: Skill, tier: int) -> list[teaching.Finding]:
    rank = trainer.expertise.filter(skill=skill).values_list("rank", flat=True).first()
    return teaching.teacher_findings(trainer.as_teacher(rank), skill.name, tier)


def require(obstacle: str, field: str | None = None) -> None:
    if obstacle:
        raise Refused(obstacle, field)


@dataclass
class Progress:
    training: Training
    sheet: D10Sheet
    rank: int | None  # the trainer's, as it is now
    behind: Training | None = None  # one that comes first in the player's order, and takes the days

    @property
    def lapsed(self) -> bool:
        changes = self.sheet.proficiency(self.training.skill).tier_changes
        return self.training.state == State.REQUESTED and self.training.tier_changes != changes

    @property
    def waits(self) -> bool:
        return self.training.state == State.REQUESTED and not self.lapsed

    @property
    def under_way(self) -> bool:
        return self.training.state == State.APPROVED

    @property
    def owes_quest(self) -> bool:
        return bool(self.training.quest) and not self.training.quest_done

    @property
    def title(self) -> str:
        return teaching.Rank(self.rank).label if self.rank else ""

    @cached_property
    def check(self) -> PoolCheck:
        """Under the house rules that the training was approved under, once it has been."""
        training = self.training
        rules = training.pool_rules if self.under_way else None
        return schedules.training_check(self.sheet.check(training.skill), training.tier, rules)

    @property
    def chance(self) -> Fraction:
        return schedules.passing_chance(self.check)

    @cached_property
    def obstacle(self) -> str:
        """Why no day can feed it, wherever the character is."""
        training = self.training
        assert training.trainer
        findings = teaching.teacher_findings(
            training.trainer.as_teacher(self.rank), training.skill.name, training.tier
        )
        return teaching.first_obstacle(findings) or roll_obstacle(self.sheet, training.skill)

    def can_be_fed(self, place_id: int | None) -> bool:
        trainer = self.training.trainer
        return self.under_way and trainer is not None and trainer.is_at(place_id) and not self.obstacle

    @property
    def pause(self) -> str:
        """Why the next day of downtime would not go to it."""
        character, trainer = self.sheet.character, self.training.trainer
        assert trainer
        if self.obstacle:
            return self.obstacle
        if character.status != Status.ACTIVE:
            return f"{character.name} is {character.status}."
        if not trainer.is_at(character.place_id):
            return f"Days count only while {character.name} is {trainer.whereabouts}."
        return f"{self.behind.skill.name} comes first." if self.behind else ""

    @property
    def course(self) -> Course:
        return Course(self.training.pk, self.training.schedule, self.training.days, self.check)


def roll_obstacle(sheet: D10Sheet, skill: Skill) -> str:
    """Standing effects can add up to a check that the rules refuse."""
    try:
        sheet.check(skill)
    except Refused as refusal:
        return f"{skill.name} cannot be rolled as the sheet stands. {refusal}"
    return ""


# Built once and never run as it is: building it costs as much as running it, and most pages need it.
_UNSETTLED = (
    Training.objects.filter(Q(state__in=OPEN) | Q(state=State.FINISHED, quest_done=False) & ~Q(quest=""))
    .select_related("skill", "trainer__place", "place")
    .annotate(
        rank=Subquery(
            TrainerRank.objects.filter(trainer=OuterRef("trainer"), skill=OuterRef("skill")).values("rank")
        )
    )
    .order_by("state", "position", "id")
)


def load(sheets: Sequence[D10Sheet]) -> list[Progress]:
    """In one query and in the players' order: open trainings, and finished ones whose quest is still owed."""
    by_character = {sheet.character.pk: sheet for sheet in sheets}
    trainings = _UNSETTLED.filter(character__in=list(by_character))
    found = []
    first: dict[int, Training] = {}
    for training in trainings:
        sheet = by_character[training.character_id]
        training.character = sheet.character
        progress = Progress(training, sheet, training.rank, first.get(training.character_id))
        if progress.can_be_fed(sheet.character.place_id):
            first.setdefault(training.character_id, training)
        found.append(progress)
    return found


def of(sheet: D10Sheet, skill: Skill) -> Progress | None:
    """The skill's one open training."""
    current = (each for each in load([sheet]) if each.waits or each.under_way)
    return next((each for each in current if each.training.skill_id == skill.pk), None)


def queues(sheets: Sequence[D10Sheet], trainings: Sequence[Progress]) -> list[list[Progress]]:
    """For each character, the trainings that days spent where they are would feed, in order."""
    found: dict[int, list[Progress]] = {sheet.character.pk: [] for sheet in sheets}
    for each in trainings:
        character = each.sheet.character
        if character.pk in found and each.can_be_fed(character.place_id):
            found[character.pk].append(each)
    return list(found.values())

"""A waiting request as the DM sees it: each rule checked, a trainer proposed, and the likely days."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from campaign.engine import schedules, suggestions, teaching
from campaign.engine.schedules import Rate, Schedule
from campaign.engine.teaching import Finding
from campaign.models import Campaign
from training import progress
from training.models import Bank, Trainer, TrainerRank, Training
from training.models.trainers import venue_of
from training.progress import Progress
from training.rates import rates_of


@dataclass
class Review:
    progress: Progress
    rate: Rate
    # The one asked for, or the best who lives where it was asked. None if the DM has yet to make one up.
    trainer: Trainer | None
    rank: int | None
    banked: int

    @property
    def training(self) -> Training:
        return self.progress.training

    @property
    def price(self) -> int | None:
        percent = self.trainer.price_percent if self.trainer else teaching.LIST_PRICE_PERCENT
        return teaching.asking_price(self.rate.price, percent)

    @property
    def schedule(self) -> Schedule | None:
        return self.rate.schedule(self.progress.sheet.campaign.training_check)

    @property
    def mean_days(self) -> float | None:
        if not self.schedule or self.schedule.is_fixed or self.obstacle:
            return None
        return self.schedule.mean(self.progress.chance)

    @property
    def invented_name(self) -> str:
        """The same at every redraw."""
        dice = random.Random(self.training.pk)
        return suggestions.invent_name(lambda sides: dice.randint(1, sides))

    @cached_property
    def obstacle(self) -> str:
        """What no change of terms could get round."""
        sheet, skill = self.progress.sheet, self.training.skill
        if obstacle := progress.student_obstacle(sheet, skill) or progress.roll_obstacle(sheet, skill):
            return obstacle
        if not self.schedule:
            return ""
        return schedules.endless_obstacle(sheet.character.name, self.schedule, self.progress.check)

    @cached_property
    def teaching_findings(self) -> list[Finding]:
        training = self.training
        if self.trainer:
            return teaching.teacher_findings(
                self.trainer.as_teacher(self.rank), training.skill.name, training.tier
            )
        assert training.place
        return [teaching.venue_finding(venue_of(training.place), training.tier)]

    def findings(self, price: int | None) -> list[Finding]:
        character = self.progress.sheet.character
        return [*self.teaching_findings, teaching.purse_finding(character.name, character.gold, price or 0)]

    @property
    def is_ready(self) -> bool:
        """Whether a price is all that approval still needs."""
        return (
            bool(self.schedule) and not self.obstacle and not teaching.first_obstacle(self.teaching_findings)
        )


def load(campaign: Campaign, trainings: Sequence[Progress], banks: Sequence[Bank]) -> list[Review]:
    waiting = sorted((each for each in trainings if each.waits), key=lambda each: each.training.pk)
    if not waiting:
        return []
    rates, residents = rates_of(campaign), _residents([each.training for each in waiting])
    days = {(bank.character_id, bank.place_id): bank.days for bank in banks}
    reviews = []
    for each in waiting:
        training, trainer, rank = each.training, each.training.trainer, each.rank
        if not trainer and (best := _best(training, residents)):
            trainer, rank = best.trainer, best.rank
        place = (trainer.place_id if trainer else training.place_id) or training.character.place_id
        reviews.append(
            Review(each, rates[training.tier], trainer, rank, days.get((training.character_id, place), 0))
        )
    return reviews


def _residents(trainings: Sequence[Training]) -> list[TrainerRank]:
    unnamed = [training for training in trainings if not training.trainer_id]
    found = TrainerRank.objects.filter(
        skill__in={training.skill_id for training in unnamed},
        trainer__place__in={training.place_id for training in unnamed},
    )
    return list(found.nearest_first(None)) if unnamed else []


def _best(training: Training, residents: Sequence[TrainerRank]) -> TrainerRank | None:
    for each in residents:
        wanted = (each.skill_id, each.trainer.place_id) == (training.skill_id, training.place_id)
        if wanted and teaching.highest_taught(each.teacher) >= training.tier:
            return each
    return None

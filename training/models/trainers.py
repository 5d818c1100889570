from typing import Self

from django.db import models

from campaign import limits
from campaign.engine.teaching import (
    LIST_PRICE_PERCENT,
    MOST_PRICE_PERCENT,
    Rank,
    Teacher,
    Venue,
    least_population,
    least_rank,
)
from campaign.models import Campaign, Member, Settlement, Skill
from campaign.models.base import Named, within


def venue_of(place: Settlement) -> Venue:
    return Venue(place.name, place.population, place.retired)


class TrainerQuerySet(models.QuerySet["Trainer"]):
    def known_to(self, member: Member) -> Self:
        """A hidden settlement hides all who live there."""
        trainers = self.known_where_found(member)
        return trainers if member.is_dm else trainers.exclude(place__hidden=True)

    def known_where_found(self, member: Member) -> Self:
        """For a query that is already confined to known settlements, and so need not join them again."""
        trainers = self.filter(campaign=member.campaign_id)
        return trainers if member.is_dm else trainers.filter(hidden=False)


class Trainer(Named):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="trainers")
    # One with no place travels with the party.
    place = models.ForeignKey(Settlement, models.RESTRICT, null=True, blank=True, related_name="trainers")
    price_percent = models.IntegerField(default=LIST_PRICE_PERCENT)
    notes = models.TextField(max_length=limits.NOTE, blank=True)
    dm_notes = models.TextField(max_length=limits.NOTE, blank=True)
    exceptional = models.BooleanField(default=False)
    unwilling = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False)
    retired = models.BooleanField(default=False)

    objects = TrainerQuerySet.as_manager()

    class Meta:
        indexes = (
            models.Index(fields=("campaign", "folded_name"), name="trainers_by_name"),
            models.Index(fields=("campaign", "place", "retired", "hidden"), name="trainers_by_place"),
        )
        constraints = (within("price_percent", 0, MOST_PRICE_PERCENT, of="trainer"),)

    @property
    def is_secret(self) -> bool:
        return self.hidden or bool(self.place and self.place.hidden)

    @property
    def whereabouts(self) -> str:
        return f"in {self.place.name}" if self.place else "travelling with the party"

    def is_at(self, place_id: int | None) -> bool:
        return self.place_id in (None, place_id)

    def as_teacher(self, rank: int | None) -> Teacher:
        venue = venue_of(self.place) if self.place else None
        return Teacher(self.name, rank, venue, self.exceptional, self.unwilling, self.retired)


def _able(tier: int) -> models.Q:
    """The engine's `teacher_findings`, for narrowing thousands of rows. The engine has the last word."""
    large_enough = models.Q(trainer__place__population__gte=least_population(tier))
    resident = models.Q(trainer__place__retired=False) & (large_enough | models.Q(trainer__exceptional=True))
    willing = models.Q(rank__gte=least_rank(tier), trainer__unwilling=False, trainer__retired=False)
    return willing & (models.Q(trainer__place=None) | resident)


class TrainerRankQuerySet(models.QuerySet["TrainerRank"]):
    def public(self) -> Self:
        """What every player may know."""
        in_the_open = models.Q(trainer__place=None) | models.Q(trainer__place__hidden=False)
        return self.filter(in_the_open, trainer__hidden=False, trainer__retired=False)

    def teaching(self, tier: int) -> Self:
        return self.filter(_able(tier))

    def not_teaching(self, tier: int) -> Self:
        return self.exclude(_able(tier))

    def nearest_first(self, place_id: int | None) -> Self:
        at_hand = models.Q(trainer__place=None) | models.Q(trainer__place=place_id)
        distance = models.Case(models.When(at_hand, then=0), default=1)
        return self.select_related("trainer__place").order_by(
            distance, "trainer__hidden", "trainer__price_percent", "trainer__folded_name", "id"
        )


class TrainerRank(models.Model):
    """A trainer's rank in one skill."""

    trainer = models.ForeignKey(Trainer, models.CASCADE, related_name="expertise", db_index=False)
    skill = models.ForeignKey(Skill, models.RESTRICT, related_name="+")
    rank = models.SmallIntegerField()

    objects = TrainerRankQuerySet.as_manager()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("trainer", "skill"), name="one_rank_per_trainer_and_skill"),
            within("rank", Rank.ADEPT.value, Rank.GRANDMASTER.value, of="expertise"),
        )

    @property
    def teacher(self) -> Teacher:
        return self.trainer.as_teacher(self.rank)

    @property
    def title(self) -> str:
        return Rank(self.rank).label

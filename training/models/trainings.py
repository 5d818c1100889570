from django.db import models

from campaign import limits
from campaign.engine.calendar import MOST_DAYS_AT_ONCE
from campaign.engine.money import MOST_GOLD
from campaign.engine.schedules import MOST_TRAINING_DAYS, Schedule
from campaign.engine.scoring import MAX_CRITICAL_MARGIN
from campaign.engine.tiers import Tier
from campaign.models import Campaign, Event, Settlement, Skill
from campaign.models.base import UnderPoolRules, within
from characters.models import Character
from training.models.trainers import Trainer

MOST_DAYS_HELD = 1_000_000_000


class State(models.TextChoices):
    REQUESTED = "requested"
    APPROVED = "approved"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"


OPEN = (State.REQUESTED, State.APPROVED)
DROPPED = (State.DECLINED, State.WITHDRAWN)


class Training(UnderPoolRules):
    """One tier of one skill, from the request to its end."""

    class Offer(models.TextChoices):
        GOLD = "gold"
        TRADE = "trade", "A trade"
        QUEST = "quest", "A quest"

    character = models.ForeignKey(Character, models.CASCADE, related_name="trainings")
    skill = models.ForeignKey(Skill, models.RESTRICT, related_name="+")
    tier = models.SmallIntegerField()
    # The proficiency's count when this was asked for. At any other count, a request has lapsed.
    tier_changes = models.IntegerField()
    state = models.CharField(max_length=10, choices=State, default=State.REQUESTED)
    trainer = models.ForeignKey(Trainer, models.RESTRICT, null=True, blank=True, related_name="trainings")
    # Where "anyone in this settlement" was asked for.
    place = models.ForeignKey(Settlement, models.RESTRICT, null=True, blank=True, related_name="+")
    note = models.TextField(max_length=limits.NOTE, blank=True)
    offer = models.CharField(max_length=8, choices=Offer, default=Offer.GOLD)
    offered_gold = models.BigIntegerField(null=True, blank=True)
    # Why it was declined or cancelled.
    reason = models.CharField(max_length=limits.LINE, blank=True)

    # The terms and house rules, fixed on approval
    price = models.BigIntegerField(default=0)
    trade = models.CharField(max_length=limits.LINE, blank=True)
    quest = models.CharField(max_length=limits.LINE, blank=True)
    quest_done = models.BooleanField(default=False)
    least_days = models.IntegerField(default=1)
    last_day = models.IntegerField(null=True, blank=True)
    check_every = models.IntegerField(default=1)

    days = models.IntegerField(default=0)
    # Its place in the player's order.
    position = models.IntegerField(default=0)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=("character", "skill", "tier_changes"),
                condition=models.Q(state__in=OPEN),
                name="one_open_training_per_skill",
            ),
            models.CheckConstraint(
                condition=models.Q(trainer__isnull=False)
                | (models.Q(place__isnull=False) & ~models.Q(state=State.APPROVED)),
                name="training_has_a_teacher",
            ),
            models.CheckConstraint(
                condition=models.Q(last_day=None) | models.Q(last_day__gte=models.F("least_days")),
                name="training_days_in_order",
            ),
            models.CheckConstraint(
                condition=models.Q(last_day=None)
                | models.Q(days__lt=models.F("last_day"))
                | ~models.Q(state=State.APPROVED),
                name="training_ends_by_its_last_day",
            ),
            within("tier", Tier.NOVICE.value, Tier.LEGENDARY.value, of="training"),
            within("price", 0, MOST_GOLD, of="training"),
            within("days", 0, MOST_DAYS_HELD, of="training"),
            within("least_days", 1, MOST_TRAINING_DAYS, of="training"),
            within("last_day", 1, MOST_TRAINING_DAYS, of="training"),
            within("check_every", 1, MOST_TRAINING_DAYS, of="training"),
            within("critical_margin", 1, MAX_CRITICAL_MARGIN, of="training"),
        )

    def __str__(self) -> str:
        return f"{self.skill.name} to {Tier(self.tier).label}"

    @property
    def schedule(self) -> Schedule:
        return Schedule(self.least_days, self.last_day, self.check_every)


class Step(models.Model):
    """An event changed a training. This is how the training stood before, for an undo to go back to."""

    event = models.ForeignKey(Event, models.RESTRICT, related_name="steps")
    training = models.ForeignKey(Training, models.CASCADE, related_name="steps")
    state = models.CharField(max_length=10, choices=State)
    days = models.IntegerField()
    trainer = models.ForeignKey(Trainer, models.RESTRICT, null=True, blank=True, related_name="steps")


class Passage(models.Model):
    """How far an event moved the date."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="passages")
    days = models.IntegerField()

    class Meta:
        constraints = (within("days", 1, MOST_DAYS_AT_ONCE, of="passage"),)


class Bank(models.Model):
    """A character's unspent days in one place. No place is camp."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="banks")
    place = models.ForeignKey(Settlement, models.RESTRICT, null=True, blank=True, related_name="+")
    days = models.IntegerField(default=0)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("character", "place"), name="one_bank_per_place"),
            models.UniqueConstraint(
                fields=("character",), condition=models.Q(place=None), name="one_bank_in_camp"
            ),
            within("days", 0, MOST_DAYS_HELD, of="bank"),
        )


class HouseRate(models.Model):
    """A campaign's own price and days for one tier. With no row, the rulebook's hold."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rates", db_index=False)
    tier = models.SmallIntegerField()
    price = models.BigIntegerField(null=True, blank=True)
    least_days = models.IntegerField(null=True, blank=True)
    last_day = models.IntegerField(null=True, blank=True)
    fixed_days = models.IntegerField(null=True, blank=True)
    check_every = models.IntegerField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("campaign", "tier"), name="one_rate_per_tier"),
            models.CheckConstraint(
                condition=models.Q(last_day__gte=models.F("least_days")), name="rate_days_in_order"
            ),
            within("tier", Tier.NOVICE.value, Tier.LEGENDARY.value, of="rate"),
            within("price", 0, MOST_GOLD, of="rate"),
            *(
                within(days, 1, MOST_TRAINING_DAYS, of="rate")
                for days in ("least_days", "last_day", "fixed_days", "check_every")
            ),
        )

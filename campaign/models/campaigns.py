from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign import limits
from campaign.engine.calendar import LAST_DAY
from campaign.engine.house_rules import TrainingCheck
from campaign.engine.scoring import MAX_CRITICAL_MARGIN
from campaign.models.base import UnderPoolRules, choices_of, within
from campaign.models.people import User


class SystemName(models.TextChoices):
    D10 = "d10", "d10 pools"
    D20 = "d20", "d20 ranks"


class Role(models.TextChoices):
    DM = "dm", "DM"
    PLAYER = "player", "Player"


class Campaign(UnderPoolRules):
    name = models.CharField(max_length=limits.NAME)
    system = models.CharField(max_length=8, choices=SystemName, default=SystemName.D10)
    day = models.IntegerField(default=1)
    archived = models.BooleanField(default=False)
    shows_checklist = models.BooleanField(default=True)

    # The rest of the d10 system's house rules
    late_rerolls = models.BooleanField(default=True)
    training_check = models.CharField(
        max_length=8, choices=choices_of(TrainingCheck), default=TrainingCheck.SHORTENS.value
    )
    cap_binds_training = models.BooleanField(default=False)

    # Raised by every write, under the lock. An open page compares it with the one that it was drawn at.
    revision = models.BigIntegerField(default=0, editable=False)
    # The last revision that changed more than the log, so that a mere roll redraws no page.
    state_revision = models.BigIntegerField(default=0, editable=False)
    # Whether a called check may be waiting. While none is, no page has to look for one.
    awaits_rolls = models.BooleanField(default=True, editable=False)

    class Meta:
        constraints = (
            within("day", 0, LAST_DAY, of="campaign"),
            within("critical_margin", 1, MAX_CRITICAL_MARGIN, of="campaign"),
        )

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.pk])

    @property
    def has_training(self) -> bool:
        """Settlements, trainers, tiers and core levels belong to the d10 system."""
        return self.system == SystemName.D10


class Member(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=8, choices=Role, default=Role.PLAYER)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("campaign", "user"), name="one_seat_per_person"),)

    def __str__(self) -> str:
        return self.user.username

    @property
    def is_dm(self) -> bool:
        return self.role == Role.DM


class Event(models.Model):
    """One action. The ledger rows that it wrote share it, and an undo reverses them together."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events")
    kind = models.CharField(max_length=20)
    # For the DM's eyes: it may name what players cannot see.
    summary = models.TextField(max_length=limits.NOTE, blank=True)
    author = models.CharField(max_length=limits.NAME)
    day = models.IntegerField()
    at = models.DateTimeField(default=timezone.now)
    undone = models.BooleanField(default=False)

    class Meta:
        indexes = (models.Index(fields=("campaign", "kind", "-id"), name="events_by_kind"),)

    def __str__(self) -> str:
        return self.summary or self.kind


class Receipt(models.Model):
    """Proof that a form was carried out, so that sending it again does nothing."""

    key = models.CharField(max_length=64, primary_key=True)
    led_to = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key

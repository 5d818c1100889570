from django.db import models

from campaign import limits
from campaign.models import Event, Settlement, Skill
from characters.models.sheets import Character


class Change(models.Model):
    """One row of a character's history. Rows are only ever added; an undo adds the opposite ones."""

    class Kind(models.TextChoices):
        GOLD = "gold"
        DAYS = "days"  # banked at `place`; no place is camp
        TRAINING = "training"  # days put into the training of `skill`
        TIER = "tier"
        RANK = "rank"
        LEVEL = "level"
        ABILITY = "ability"
        TRACKER = "tracker"
        PLACE = "place"  # from `former_place` to `place`
        OTHER = "other"

    event = models.ForeignKey(Event, models.RESTRICT, related_name="changes")
    character = models.ForeignKey(Character, models.CASCADE, related_name="changes", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    # What changed, under the name it had then: a skill, an ability, a tracker, a place.
    subject = models.CharField(max_length=limits.LINE, blank=True)
    amount = models.BigIntegerField(default=0)
    balance = models.BigIntegerField(default=0)
    reason = models.TextField(max_length=limits.NOTE, blank=True)
    skill = models.ForeignKey(Skill, models.RESTRICT, null=True, blank=True, related_name="+")
    place = models.ForeignKey(Settlement, models.RESTRICT, null=True, blank=True, related_name="+")
    former_place = models.ForeignKey(Settlement, models.RESTRICT, null=True, blank=True, related_name="+")

    class Meta:
        indexes = (models.Index(fields=("character", "-id"), name="changes_by_character"),)

    def __str__(self) -> str:
        return f"{self.kind} {self.subject} {self.amount:+}"


class Notice(models.Model):
    """News about a character, kept until its player has read it."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="notices")
    text = models.TextField(max_length=limits.NOTE)
    day = models.IntegerField()

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return self.text

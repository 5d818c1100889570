"""The lists from which d20 characters are built."""

from django.db import models

from campaign.models import Campaign, Skill
from campaign.models.base import Named, within

MOST_POINTS_PER_LEVEL = 50


class CharacterClass(Named):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="classes")
    points_per_level = models.SmallIntegerField()
    skills = models.ManyToManyField(Skill, blank=True, related_name="+")
    retired = models.BooleanField(default=False)

    class Meta:
        ordering = ("folded_name",)
        constraints = (within("points_per_level", 0, MOST_POINTS_PER_LEVEL, of="class"),)


class Race(Named):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="races")
    skills = models.ManyToManyField(Skill, blank=True, related_name="+")
    retired = models.BooleanField(default=False)

    class Meta:
        ordering = ("folded_name",)


class Specialty(Named):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="specialties")
    retired = models.BooleanField(default=False)

    class Meta:
        ordering = ("folded_name",)

from django.db import models

from campaign import limits
from campaign.engine.abilities import LEAST_LEVEL, MOST_LEVEL
from campaign.models import Campaign, Event, Skill
from campaign.models.base import Named, within
from characters.models.sheets import Character


class CoreLevel(Named):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="core_levels")
    description = models.CharField(max_length=limits.LINE, blank=True)
    skills = models.ManyToManyField(Skill, related_name="+")
    retired = models.BooleanField(default=False)

    class Meta:
        ordering = ("folded_name",)


class CoreLevelTaken(models.Model):
    character = models.ForeignKey(Character, models.CASCADE, related_name="core_levels")
    level = models.SmallIntegerField()
    # Blank for one that the character had before the group moved in.
    name = models.CharField(max_length=limits.NAME, blank=True)
    boosted = models.ForeignKey(Skill, models.RESTRICT, null=True, blank=True, related_name="+")
    event = models.ForeignKey(Event, models.RESTRICT, null=True, blank=True, related_name="core_levels")

    class Meta:
        ordering = ("level",)
        constraints = (
            models.UniqueConstraint(fields=("character", "level"), name="one_core_level_per_level"),
            within("level", LEAST_LEVEL, MOST_LEVEL, of="core"),
        )

    def __str__(self) -> str:
        return f"{self.name or 'Core level'} (level {self.level})"

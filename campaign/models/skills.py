from django.db import models

from campaign import limits
from campaign.models.base import Named
from campaign.models.campaigns import Campaign


class Skill(Named):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="skills")
    ability = models.CharField(max_length=3)
    second_ability = models.CharField(max_length=3, blank=True)
    description = models.CharField(max_length=limits.LINE, blank=True)
    uses = models.CharField(max_length=limits.LINE, blank=True)
    retired = models.BooleanField(default=False)

    # d20 only
    never_twenty = models.BooleanField(default=False)
    needs_specialty = models.BooleanField(default=False)

    class Meta:
        ordering = ("folded_name",)
        constraints = (
            models.UniqueConstraint(fields=("campaign", "folded_name"), name="one_skill_per_name"),
        )

    @property
    def abilities(self) -> tuple[str, ...]:
        return (self.ability, self.second_ability) if self.second_ability else (self.ability,)

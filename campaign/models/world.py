from typing import Self

from django.db import models

from campaign import limits
from campaign.engine.settlements import MOST_POPULATION, Size, size_of
from campaign.models.base import Named, within
from campaign.models.campaigns import Campaign, Member


class SettlementQuerySet(models.QuerySet["Settlement"]):
    def known_to(self, member: Member) -> Self:
        """Retired ones included, since history leads to them."""
        places = self.filter(campaign=member.campaign_id)
        return places if member.is_dm else places.filter(hidden=False)


class Settlement(Named):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="settlements")
    population = models.IntegerField()
    region = models.CharField(max_length=limits.NAME, blank=True)
    notes = models.TextField(max_length=limits.NOTE, blank=True)
    dm_notes = models.TextField(max_length=limits.NOTE, blank=True)
    # The map generator's own number for the place, by which a second import finds it again.
    source_id = models.CharField(max_length=limits.NAME, blank=True)
    hidden = models.BooleanField(default=False)
    retired = models.BooleanField(default=False)

    objects = SettlementQuerySet.as_manager()

    class Meta:
        indexes = (models.Index(fields=("campaign", "folded_name"), name="settlements_by_name"),)
        constraints = (within("population", 0, MOST_POPULATION, of="settlement"),)

    @property
    def size(self) -> Size:
        return size_of(self.population)

    def reveal(self) -> None:
        if self.hidden:
            self.hidden = False
            self.save(update_fields=["hidden"])

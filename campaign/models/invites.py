from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.models.campaigns import Campaign


class Invite(models.Model):
    """A campaign's one invite link. Any number of people may follow it, and each joins as a player."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="invite")
    token = models.CharField(max_length=32, unique=True)
    # With none, it works until it is revoked.
    expires_at = models.DateTimeField(null=True, blank=True)

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])

    @property
    def expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()

from django.db import models

from campaign import limits
from characters.models import Character


class FormerPlayer(models.Model):
    """Who played a character before its campaign was imported. A plain name, never matched to an account."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="former_player")
    name = models.CharField(max_length=limits.NAME)

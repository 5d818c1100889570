from dataclasses import replace
from typing import Self

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign import limits
from campaign.engine import Check, Degree, Result, check_from_dict
from campaign.engine.situation import Situation
from campaign.models import Campaign, Event, Member, Skill
from campaign.models.base import choices_of
from characters.models import Character, Tracker


class Audience(models.TextChoices):
    EVERYONE = "everyone", "Everyone sees"
    PRIVATE = "private", "The roller and the DM"
    BLIND = "blind", "The DM alone"


class Kind(models.TextChoices):
    CHECK = "check"
    TRAINING = "training"
    DICE = "dice"
    NOTICE = "notice"
    # The three kinds of call. Each has one check, its part, for everyone who takes part.
    EACH = "each"
    OPPOSED = "opposed"
    LED = "led"


CALLS = (Kind.EACH, Kind.OPPOSED, Kind.LED)


class EntryQuerySet(models.QuerySet["Entry"]):
    def known_to(self, member: Member) -> Self:
        """Those that the member may know were made. `rolls.shown` decides how much of each they see."""
        entries = self.filter(campaign=member.campaign_id)
        if member.is_dm:
            return entries
        return entries.filter(models.Q(audience=Audience.EVERYONE) | models.Q(roller=member.pk))


class Entry(models.Model):
    """One item of a campaign's log. It keeps its own dice, rules and names, whatever changes later."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    kind = models.CharField(max_length=8, choices=Kind)
    at = models.DateTimeField(default=timezone.now)
    day = models.IntegerField()
    author = models.CharField(max_length=limits.NAME)
    audience = models.CharField(max_length=8, choices=Audience, default=Audience.EVERYONE)
    # The player who may see it although it is not for everyone.
    roller = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="+")

    character = models.ForeignKey(Character, models.SET_NULL, null=True, blank=True, related_name="entries")
    npc = models.BooleanField(default=False)
    name = models.CharField(max_length=limits.NAME, blank=True)
    skill = models.ForeignKey(Skill, models.RESTRICT, null=True, blank=True, related_name="+")
    subject = models.CharField(max_length=limits.LINE, blank=True)
    note = models.TextField(max_length=limits.NOTE, blank=True)

    check_data = models.JSONField(null=True, blank=True)
    result_data = models.JSONField(null=True, blank=True)
    # The faces once more, so that they can be counted without reading every result.
    faces = models.TextField(blank=True)
    dc = models.SmallIntegerField(null=True, blank=True)
    dc_hidden = models.BooleanField(default=False)
    degree = models.CharField(max_length=16, choices=choices_of(Degree), blank=True)
    by_hand = models.BooleanField(default=False)
    late_rerolls = models.BooleanField(default=False)
    spent = models.TextField(max_length=limits.NOTE, blank=True)

    void_reason = models.CharField(max_length=limits.LINE, blank=True)
    # The action that wrote it, whose undoing makes it void.
    event = models.ForeignKey(Event, models.RESTRICT, null=True, blank=True, related_name="entries")

    call = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="parts")
    waiting = models.BooleanField(default=False)
    # The leader of a group, or the first side of an opposed check.
    leads = models.BooleanField(default=False)
    # The dice or modifier of a side that has no sheet.
    base = models.SmallIntegerField(default=0)
    terms_data = models.JSONField(null=True, blank=True)

    objects = EntryQuerySet.as_manager()

    class Meta:
        indexes = (
            models.Index(fields=("campaign", "-id"), name="log_newest_first"),
            models.Index(fields=("campaign", "degree", "-id"), name="log_by_outcome"),
            models.Index(fields=("character", "-at"), name="latest_rolls"),
            models.Index(fields=("campaign",), condition=models.Q(waiting=True), name="waiting_parts"),
        )

    def get_absolute_url(self) -> str:
        return reverse("rolls:entry", args=[self.campaign_id, self.pk])

    @property
    def is_call(self) -> bool:
        return self.kind in CALLS

    @property
    def stored_check(self) -> Check:
        return check_from_dict(self.check_data or {})

    @property
    def result(self) -> Result:
        result = msgspec.convert(self.result_data, Result)
        return replace(result, degree=Degree(self.degree) if self.degree else None)

    @property
    def terms(self) -> Situation:
        """What the DM laid down for a part of a call."""
        return msgspec.convert(self.terms_data or {}, Situation)


class Spend(models.Model):
    """A point paid for a reroll, which comes back if the roll is made void."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="spends")
    tracker = models.ForeignKey(Tracker, models.CASCADE, related_name="+")

from typing import Self

from django.db import models
from django.urls import reverse

from campaign import limits
from campaign.engine import ModifierType
from campaign.engine.abilities import LEAST_LEVEL, MOST_LEVEL
from campaign.engine.money import MOST_GOLD
from campaign.engine.tiers import Tier
from campaign.engine.trackers import MOST_VALUE
from campaign.models import Campaign, Member, Settlement, Skill
from campaign.models.base import Named, choices_of, within
from characters.models.d20 import CharacterClass, Race, Specialty


class Status(models.TextChoices):
    DRAFT = "draft"
    ACTIVE = "active"
    AWAY = "away"
    RETIRED = "retired"


IN_PLAY = (Status.ACTIVE, Status.AWAY)


class CharacterQuerySet(models.QuerySet["Character"]):
    def known_to(self, member: Member) -> Self:
        characters = self.filter(campaign=member.campaign_id)
        return characters if member.is_dm else characters.filter(npc=False)

    def party(self, campaign: Campaign) -> Self:
        """Those whom a party action reaches, in the fixed order in which their days resolve."""
        return self.filter(campaign=campaign, npc=False, status=Status.ACTIVE).order_by("id")


class Character(Named):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    # Nobody's while the DM holds the sheet; always nobody's for an NPC.
    owner = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="characters")
    npc = models.BooleanField(default=False)
    status = models.CharField(max_length=8, choices=Status, default=Status.DRAFT)
    description = models.TextField(max_length=limits.NOTE, blank=True)
    notes = models.TextField(max_length=limits.LONG_TEXT, blank=True)
    private_notes = models.TextField(max_length=limits.LONG_TEXT, blank=True)
    level = models.SmallIntegerField(default=LEAST_LEVEL)
    abilities = models.JSONField()
    gold = models.BigIntegerField(default=0)
    # No place is camp.
    place = models.ForeignKey(Settlement, models.RESTRICT, null=True, blank=True, related_name="visitors")

    # d20 only
    character_class = models.ForeignKey(
        CharacterClass, models.RESTRICT, null=True, blank=True, related_name="characters"
    )
    race = models.ForeignKey(Race, models.RESTRICT, null=True, blank=True, related_name="characters")
    specialties = models.ManyToManyField(Specialty, blank=True, related_name="characters")
    may_respec = models.BooleanField(default=False)

    objects = CharacterQuerySet.as_manager()

    class Meta:
        constraints = (
            within("level", LEAST_LEVEL, MOST_LEVEL, of="character"),
            within("gold", 0, MOST_GOLD, of="character"),
            models.CheckConstraint(
                condition=models.Q(npc=False) | models.Q(owner__isnull=True), name="no_player_owns_an_npc"
            ),
        )

    def get_absolute_url(self) -> str:
        return reverse("characters:sheet", args=[self.campaign_id, self.pk])

    @property
    def is_draft(self) -> bool:
        return self.status == Status.DRAFT

    @property
    def initials(self) -> str:
        words = ("".join(filter(str.isalnum, word)) for word in self.name.split())
        return "".join(word[:1] for word in words)[:2].upper() or "?"

    def is_run_by(self, member: Member) -> bool:
        return member.is_dm or self.owner_id == member.pk


class Proficiency(models.Model):
    """A character's standing in one skill. No row means untrained, rank 0."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="proficiencies", db_index=False)
    skill = models.ForeignKey(Skill, models.RESTRICT, related_name="proficiencies")

    tier = models.SmallIntegerField(default=Tier.UNTRAINED.value)
    # Up with each change of tier, down with each undo. A request made at another count has lapsed.
    tier_changes = models.IntegerField(default=0)
    # An approved training holds the tier still.
    held = models.BooleanField(default=False)

    # d20 only. `rank` is what points have bought; racial ranks follow from the level.
    rank = models.SmallIntegerField(default=0)
    expertise = models.BooleanField(default=False)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("character", "skill"), name="one_proficiency_per_skill"),
            within("tier", Tier.UNTRAINED.value, Tier.LEGENDARY.value, of="proficiency"),
            within("rank", 0, MOST_LEVEL, of="proficiency"),
        )

    def __str__(self) -> str:
        return f"{self.character}: {self.skill}"


class Tracker(Named):
    character = models.ForeignKey(Character, models.CASCADE, related_name="trackers")
    value = models.IntegerField(default=0)
    maximum = models.IntegerField(null=True, blank=True)

    class Meta:
        ordering = ("id",)
        constraints = (
            within("value", -MOST_VALUE, MOST_VALUE, of="tracker"),
            models.UniqueConstraint(fields=("character", "folded_name"), name="one_tracker_per_name"),
        )


class Effect(Named):
    """A standing effect. It reaches its skills, or else its ability, or else every check."""

    class Kind(models.TextChoices):
        ITEM = "item"
        SOUL = "soul"
        SPELL = "spell"
        CONDITION = "condition"
        FEAT = "feat"
        OTHER = "other"

    character = models.ForeignKey(Character, models.CASCADE, related_name="effects")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.ITEM)
    active = models.BooleanField(default=True)
    skills = models.ManyToManyField(Skill, blank=True, related_name="+")
    ability = models.CharField(max_length=3, blank=True)

    # d10 only
    modifier_type = models.CharField(max_length=12, choices=choices_of(ModifierType), default="item")
    dice = models.SmallIntegerField(default=0)
    beyond_cap = models.BooleanField(default=False)
    one_die = models.SmallIntegerField(default=0)
    sweep = models.SmallIntegerField(default=0)
    target = models.SmallIntegerField(null=True, blank=True)
    ten_again = models.BooleanField(default=False)
    no_fumbles = models.BooleanField(default=False)

    # d20 only
    bonus = models.SmallIntegerField(default=0)

    class Meta:
        ordering = ("id",)

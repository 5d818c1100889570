from typing import Any

from django import forms

from campaign.editing import KeepsEdits
from campaign.engine import core_levels
from campaign.engine.abilities import D10_ABILITIES, MOST_LEVEL
from campaign.engine.modifiers import MAX_AMOUNT, MAX_TARGET, MIN_TARGET
from campaign.engine.tiers import Tier
from campaign.fields import WholeNumber, name_field, reason_field
from campaign.models import Event, Member
from campaign.pickers import PlaceField
from characters import ledger
from characters.d10 import boosts
from characters.d10.sheet import D10Sheet
from characters.forms import EffectForm, SheetForm, SkillForm, skills_field
from characters.models import CoreLevel

TIERS = [(tier.value, tier.label) for tier in Tier]


class D10SheetForm(SheetForm):
    sheet: D10Sheet

    def __init__(self, data: Any, sheet: D10Sheet, member: Member) -> None:
        super().__init__(data, sheet, member)
        if not self.free:
            return
        character = sheet.character
        self.fields["place"] = PlaceField(member, nowhere=ledger.CAMP, label="Where", initial=character.place)
        if member.is_dm and not character.npc:
            self.fields[
                "place"
            ].help_text = "Choosing a hidden settlement reveals it to the players for good."
        self.owed = len(sheet.owed_core_levels) if character.pk else 0
        if not character.npc:
            self.fields["still_owed"] = WholeNumber(
                label="Core levels still to choose",
                min_value=0,
                max_value=len(core_levels.reached(MOST_LEVEL)),
                initial=self.owed,
                steps=True,
                help_text="Every fifth level brings one. The rest count as taken already.",
            )
        for skill in sheet.skills:
            self.fields[f"tier_{skill.pk}"] = forms.TypedChoiceField(
                label=skill.name, choices=TIERS, coerce=int, initial=sheet.tier(skill), required=False
            )

    def apply(self, event: Event, changes: dict[str, Any], reason: str) -> None:
        character = self.sheet.character
        if "place" in changes:
            ledger.move(event, character, changes["place"], reason)
        for skill in self.sheet.skills:
            # A skill that the DM added after the page was drawn arrives blank.
            if (tier := changes.get(f"tier_{skill.pk}", "")) == "":
                continue
            # Read afresh: a lowered level may just have taken a boost back.
            if amount := tier - ledger.proficiency(character, skill).tier:
                ledger.change_tier(event, character, skill, amount, reason)
        if "still_owed" in self.fields:
            boosts.settle_draft(character, changes.get("still_owed", self.owed))


def _amount(label: str) -> WholeNumber:
    return WholeNumber(label=label, min_value=-MAX_AMOUNT, max_value=MAX_AMOUNT)


class D10EffectForm(EffectForm):
    widths = dict.fromkeys(("dice", "one_die", "sweep"), "third") | dict.fromkeys(
        ("kind", "modifier_type", "target", "ten_again", "no_fumbles"), "half"
    )

    dice = _amount("Dice")
    one_die = _amount("To one die")
    sweep = _amount("To every die")
    target = forms.TypedChoiceField(
        label="Target number",
        choices=[("", "Unchanged"), *((n, n) for n in range(MIN_TARGET, MAX_TARGET + 1))],
        coerce=int,
        empty_value=None,
        required=False,
    )

    class Meta(EffectForm.Meta):
        fields = (
            "name",
            "kind",
            "modifier_type",
            "dice",
            "one_die",
            "sweep",
            "target",
            "beyond_cap",
            "ten_again",
            "no_fumbles",
            "ability",
            "skills",
        )
        labels = {
            "modifier_type": "Type of modifier",
            "beyond_cap": "Its bonus dice may pass the cap of ten",
            "ten_again": "10 Again",
        }


class D10SkillForm(SkillForm):
    abilities = D10_ABILITIES


class GrantForm(forms.Form):
    widths = {"skill": "half", "tier": "half"}

    tier = forms.TypedChoiceField(
        label="New tier", choices=[("", "One tier up"), *TIERS], coerce=int, empty_value=None, required=False
    )
    reason = reason_field("Why: the feat, or the mistake", required=True)

    def __init__(self, data: Any, sheet: D10Sheet, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        skills = forms.ModelChoiceField(sheet.campaign.skills.filter(retired=False), empty_label="Choose")
        skills.label_from_instance = lambda obj: f"{obj.name} ({sheet.standing(obj)})"  # type: ignore[method-assign]
        self.fields["skill"] = skills
        self.order_fields(["skill"])


class BoostForm(forms.Form):
    """`choice` is a core level and a skill, as "3:17", or a core level alone, as "3:"."""

    choice = forms.ChoiceField(error_messages={"required": "Choose a core level and a skill."})

    def __init__(self, data: Any, sheet: D10Sheet) -> None:
        super().__init__(data)
        in_use = {skill.pk for skill in sheet.skills}
        self.offers = {
            core: [skill for skill in core.skills.all() if skill.pk in in_use]
            for core in sheet.campaign.core_levels.filter(retired=False).prefetch_related("skills")
        }
        self.pairs = {
            f"{core.pk}:{skill.pk if skill else ''}": (core, skill)
            for core, skills in self.offers.items()
            for skill in [*skills, None]
        }
        self.fields["choice"].choices = [(key, key) for key in self.pairs]  # type: ignore[attr-defined]


class CoreLevelForm(KeepsEdits, forms.ModelForm):  # type: ignore[type-arg]
    name = name_field()

    class Meta:
        model = CoreLevel
        fields = ("name", "description", "skills")

    def __init__(self, data: Any, instance: CoreLevel) -> None:
        super().__init__(data, instance=instance)
        self.fields["skills"] = skills_field(
            instance.campaign,
            self.initial.get("skills", ()),
            label="Skills that it can raise",
            error_messages={"required": "Choose at least one skill."},
        )

from typing import Any

from django import forms
from django.db.models import Q

from campaign.editing import Confirms, KeepsEdits
from campaign.engine import ranks
from campaign.engine.abilities import D20_ABILITIES, MOST_LEVEL
from campaign.engine.modifiers import MAX_AMOUNT
from campaign.engine.words import count, signed
from campaign.fields import WholeNumber, name_field
from campaign.models import Event, Member
from characters.d20 import choices
from characters.d20.sheet import D20Sheet
from characters.forms import EffectForm, SheetForm, SkillForm, skills_field
from characters.models import CharacterClass, Race, Specialty
from characters.models.d20 import MOST_POINTS_PER_LEVEL


class OriginField(forms.ModelChoiceField):  # type: ignore[type-arg]
    """A class or a race. A retired one is on offer only to a character who has it."""

    def __init__(self, rows: Any, current: int | None, label: str) -> None:
        offered = rows.filter(Q(retired=False) | Q(pk=current)).prefetch_related("skills")
        super().__init__(offered, label=label, initial=current, required=False, empty_label="None yet")

    def label_from_instance(self, obj: Any) -> str:
        if isinstance(obj, CharacterClass):
            return f"{obj.name}: {count(obj.points_per_level, 'point')} a level"
        free = ", ".join(skill.name for skill in obj.skills.all() if not skill.retired)
        return f"{obj.name}: {free}" if free else str(obj.name)


class D20SheetForm(Confirms, SheetForm):
    sheet: D20Sheet

    def __init__(self, data: Any, sheet: D20Sheet, member: Member) -> None:
        super().__init__(data, sheet, member)
        campaign, character = sheet.campaign, sheet.character
        self.new_level = character.level
        if self.free or member.is_dm:
            self.fields["character_class"] = OriginField(
                campaign.classes, character.character_class_id, "Class"
            )
            self.fields["race"] = OriginField(campaign.races, character.race_id, "Race")

    def clean(self) -> dict[str, Any]:
        changes = super().clean()
        # The level waits for `apply`, so that a new level and a new class are judged together.
        self.new_level = changes.pop("level", self.new_level)
        return changes

    def apply(self, event: Event, changes: dict[str, Any], reason: str) -> None:
        origins = {name: changes[name] for name in choices.ORIGINS if name in changes}
        if origins or self.new_level != self.sheet.character.level:
            choices.rebuild(event, self.sheet, self.member, self.new_level, origins, reason, self.confirm)


class D20EffectForm(EffectForm):
    widths = {"kind": "half", "bonus": "half"}

    bonus = WholeNumber(label="Modifier", min_value=-MAX_AMOUNT, max_value=MAX_AMOUNT)

    class Meta(EffectForm.Meta):
        fields = ("name", "kind", "bonus", "ability", "skills")


class D20SkillForm(SkillForm):
    abilities = D20_ABILITIES

    class Meta(SkillForm.Meta):
        fields = (*SkillForm.Meta.fields, "never_twenty", "needs_specialty")
        labels = SkillForm.Meta.labels | {
            "never_twenty": "Nobody can take 20 on it, because failing has a cost",
            "needs_specialty": "A check needs a specialty, as Lore does",
        }


class RanksForm(KeepsEdits, forms.Form):
    """A field for the bought ranks of each skill. The engine says which of them may move."""

    def __init__(self, data: Any, sheet: D20Sheet) -> None:
        super().__init__(data)
        self.skills = {f"rank_{skill.pk}": skill for skill in sheet.skills}
        for name, skill in self.skills.items():
            self.fields[name] = WholeNumber(
                label=skill.name,
                min_value=0,
                max_value=MOST_LEVEL,
                initial=sheet.proficiency(skill).rank,
                required=False,
            )

    @property
    def wanted(self) -> dict[int, int]:
        changes = self.cleaned_data if self.is_bound else {}
        # An emptied field means 0. One that was not sent belongs to a racial skill, or to a new one.
        return {self.skills[name].pk: rank or 0 for name, rank in changes.items() if name in self.data}


class TalentsForm(KeepsEdits, forms.Form):
    def __init__(self, data: Any, sheet: D20Sheet) -> None:
        super().__init__(data)
        campaign, build = sheet.campaign, sheet.build
        doubled = signed(ranks.CLASS_BONUS + ranks.EXPERTISE_BONUS)
        self.fields["expertise"] = forms.ModelMultipleChoiceField(
            campaign.skills.filter(pk__in=filter(build.may_have_expertise, build.skills)),
            label="Skill Expertise",
            help_text=f"In a class skill with a rank, it makes the {signed(ranks.CLASS_BONUS)} a {doubled}.",
            initial=list(build.expertise),
            required=False,
            widget=forms.CheckboxSelectMultiple,
            error_messages={"invalid_choice": "Expertise needs a class skill. Choose again."},
        )
        self.fields["specialties"] = forms.ModelMultipleChoiceField(
            campaign.specialties.filter(retired=False),
            label="Lore specialties",
            help_text="A Lore check needs one that fits the topic.",
            initial=list(sheet.character.specialties.filter(retired=False)),
            required=False,
            widget=forms.CheckboxSelectMultiple,
            error_messages={"invalid_choice": "One of those has been retired. Choose again."},
        )


class RespecForm(forms.Form):
    allowed = forms.BooleanField(
        label="Allow a respec",
        required=False,
        help_text="The player can move saved ranks. It ends once they save with a rank taken back.",
    )


class ListItemForm(Confirms, KeepsEdits, forms.ModelForm):  # type: ignore[type-arg]
    skills_label = ""

    name = name_field()

    def __init__(self, data: Any, instance: Any) -> None:
        super().__init__(data, instance=instance)
        if self.skills_label:
            self.fields["skills"] = skills_field(
                instance.campaign, self.initial.get("skills", ()), label=self.skills_label, required=False
            )


class ClassForm(ListItemForm):
    skills_label = "Class skills"
    widths = {"name": "half", "points_per_level": "half"}

    points_per_level = WholeNumber(
        label="Points a level", min_value=0, max_value=MOST_POINTS_PER_LEVEL, steps=True
    )

    class Meta:
        model = CharacterClass
        fields = ("name", "points_per_level", "skills")


class RaceForm(ListItemForm):
    skills_label = "Racial skills, whose rank is always the level"

    class Meta:
        model = Race
        fields = ("name", "skills")


class SpecialtyForm(ListItemForm):
    class Meta:
        model = Specialty
        fields = ("name",)

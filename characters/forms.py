"""The forms of a sheet that both systems share. Each system adds its own fields to the first three."""

from collections.abc import Iterable
from typing import Any

from django import forms

from campaign import limits
from campaign.editing import Confirms, KeepsEdits
from campaign.engine.abilities import LEAST_LEVEL, MOST_LEVEL, Abilities
from campaign.engine.trackers import MOST_VALUE
from campaign.fields import Gold, Text, WholeNumber, name_field, reason_field
from campaign.models import Campaign, Event, Member, Settlement, Skill
from campaign.models.base import Named
from campaign.pickers import PlaceField
from characters.ledger import CAMP
from characters.models import IN_PLAY, Character, Effect, Status, Tracker
from characters.sheet import Sheet


def skills_field(campaign: Campaign, kept: Iterable[Skill] = (), **kwargs: Any) -> forms.Field:
    """Tick boxes for the skills in use, and for any retired ones in `kept`."""
    skills = campaign.skills.filter(retired=False) | campaign.skills.filter(
        pk__in=[skill.pk for skill in kept]
    )
    return forms.ModelMultipleChoiceField(skills, widget=forms.CheckboxSelectMultiple, **kwargs)


class SheetForm(KeepsEdits, forms.Form):
    """A draft or an NPC is edited freely. An accepted sheet has no fields for what only play changes."""

    name = name_field()
    description = Text(required=False, rows=2, help_text="A line or two that the whole table can read.")

    def __init__(self, data: Any, sheet: Sheet, member: Member) -> None:
        self.sheet, self.member = sheet, member
        character = sheet.character
        self.free = character.is_draft or character.npc
        initial = {name: getattr(character, name) for name in ("name", "description", "level", "gold")}
        super().__init__(data, initial=initial | character.abilities)
        if character.pk:
            del self.fields["name"].widget.attrs["autofocus"]
        for key, label in sheet.abilities.names.items():
            least, most = sheet.abilities.least, sheet.abilities.most
            self.fields[key] = WholeNumber(label=label, min_value=least, max_value=most, steps=True)
        if self.free:
            self.fields["level"] = WholeNumber(min_value=LEAST_LEVEL, max_value=MOST_LEVEL, steps=True)
            self.fields["gold"] = Gold()
        else:
            self.fields["reason"] = reason_field("Why the numbers changed, for the history")

    def clean(self) -> dict[str, Any]:
        if not self.free and "level" in self._shown:
            self.add_error(
                None,
                f"The DM accepted {self.sheet.character.name} while you were editing, so its level, gold and "
                "skills no longer change here. Save again to keep the rest.",
            )
        return super().clean()

    def apply(self, event: Event, changes: dict[str, Any], reason: str) -> None:
        """Carry out the changes to this system's own fields, after the shared ones."""


class EffectForm(KeepsEdits, forms.ModelForm):  # type: ignore[type-arg]
    name = name_field(placeholder="Fine lockpicks")

    class Meta:
        model = Effect
        fields: tuple[str, ...] = ("name", "kind", "ability", "skills")

    def __init__(self, data: Any, campaign: Campaign, abilities: Abilities, instance: Effect) -> None:
        super().__init__(data, instance=instance)
        reach = [("", "Every check"), *((key, f"{name} checks") for key, name in abilities.names.items())]
        self.fields["ability"] = forms.ChoiceField(label="Applies to", choices=reach, required=False)
        self.fields["skills"] = skills_field(
            campaign, self.initial.get("skills", ()), label="Only these skills", required=False
        )


class SkillForm(KeepsEdits, forms.ModelForm):  # type: ignore[type-arg]
    abilities: Abilities
    widths = {"ability": "half", "second_ability": "half"}

    name = name_field()

    class Meta:
        model = Skill
        fields: tuple[str, ...] = ("name", "ability", "second_ability", "description", "uses")
        labels = {"uses": "Common uses"}
        help_texts = {"uses": "Players find the skill by searching for any of these."}

    def __init__(self, data: Any, instance: Skill) -> None:
        super().__init__(data, instance=instance)
        choices = list(self.abilities.names.items())
        self.fields["ability"] = forms.ChoiceField(choices=choices)
        self.fields["second_ability"] = forms.ChoiceField(choices=[("", "None"), *choices], required=False)


class NotesForm(KeepsEdits, forms.Form):
    notes = Text(
        max_length=limits.LONG_TEXT, rows=5, required=False, help_text="The whole table can read these."
    )
    private_notes = Text(
        max_length=limits.LONG_TEXT,
        rows=5,
        required=False,
        help_text="Only the player and the DM can read these.",
    )

    def __init__(self, data: Any, character: Character) -> None:
        initial = {"notes": character.notes, "private_notes": character.private_notes}
        super().__init__(data, initial=initial)


class GoldForm(forms.Form):
    widths = {"to": "when-giving"}

    direction = forms.ChoiceField(
        label="What happened",
        choices=[("gain", "Gained"), ("spend", "Spent"), ("give", "Give away")],
        widget=forms.RadioSelect,
        initial="spend",
    )
    amount = Gold()
    reason = reason_field("For what")

    def __init__(self, data: Any, giver: Character, member: Member) -> None:
        super().__init__(data)
        others = Character.objects.known_to(member).filter(status__in=IN_PLAY)
        self.fields["amount"].widget.attrs["autofocus"] = True
        self.fields["to"] = forms.ModelChoiceField(
            others.exclude(pk=giver.pk).order_by("npc", "folded_name"), required=False, empty_label="Choose"
        )
        self.order_fields(["direction", "amount", "to"])


class StatusForm(forms.Form):
    status = forms.ChoiceField(
        choices=[(Status.ACTIVE, "Active"), (Status.AWAY, "Away"), (Status.RETIRED, "Retired or dead")],
        widget=forms.RadioSelect,
        help_text="Away and retired characters are left out of party actions. You can change this back.",
    )
    reason = reason_field()


class OwnerForm(forms.Form):
    def __init__(self, data: Any, character: Character) -> None:
        super().__init__(data, initial={"owner": character.owner_id})
        members = Member.objects.filter(campaign=character.campaign_id).select_related("user")
        self.fields["owner"] = forms.ModelChoiceField(
            members, label="Played by", required=False, empty_label="Nobody: the DM holds the sheet"
        )


class LevelForm(Confirms, forms.Form):
    level = WholeNumber(min_value=LEAST_LEVEL, max_value=MOST_LEVEL, steps=True)
    reason = reason_field()


class TrackerForm(KeepsEdits, forms.Form):
    widths = {"amount": "half", "maximum": "half"}

    name = name_field(placeholder="HP, Hero Points, arrows")
    amount = WholeNumber(label="Starts at", min_value=-MOST_VALUE, max_value=MOST_VALUE, required=False)
    maximum = WholeNumber(label="Maximum, if any", min_value=0, max_value=MOST_VALUE, required=False)

    def __init__(self, data: Any, tracker: Tracker) -> None:
        super().__init__(data, initial={"name": tracker.name, "maximum": tracker.maximum})
        if tracker.pk:
            self.fields["amount"].label = "Change by"
            self.fields["amount"].widget.attrs["autofocus"] = self.fields["name"].widget.attrs.pop(
                "autofocus"
            )
            self.fields["reason"] = reason_field()
            self.widths = {"name": "half", "maximum": "half"}
            self.order_fields(["amount", "reason"])


class StepForm(forms.Form):
    amount = WholeNumber(label="Change by", min_value=-MOST_VALUE, max_value=MOST_VALUE)


class PartyForm(forms.Form):
    """An action on several characters, with the whole party ticked."""

    def __init__(self, data: Any, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        party = Character.objects.party(campaign)
        self.fields["characters"] = forms.ModelMultipleChoiceField(
            party,
            label="Who",
            initial=party,
            widget=forms.CheckboxSelectMultiple,
            error_messages={
                "required": "Choose at least one character.",
                "invalid_choice": "One of those characters is no longer active. Choose again.",
            },
        )


class AwardForm(PartyForm):
    widths = {"amount": "half", "direction": "half"}

    amount = Gold()
    direction = forms.ChoiceField(
        choices=[("gain", "Award"), ("spend", "Charge")], widget=forms.RadioSelect, initial="gain"
    )
    split = forms.BooleanField(label="Split the amount between them", required=False)
    reason = reason_field("For what")


class LevelUpForm(PartyForm):
    levels = WholeNumber(label="Levels gained", min_value=1, max_value=MOST_LEVEL - 1, steps=True, initial=1)
    reason = reason_field()


class MoveForm(forms.Form):
    def __init__(self, data: Any, member: Member, place: Settlement | None) -> None:
        super().__init__(data)
        self.fields["place"] = destination_field(member, place)


def destination_field(member: Member, place: Settlement | None) -> PlaceField:
    hint = "The date does not move. A hidden settlement becomes known to the players when one arrives."
    return PlaceField(member, nowhere=CAMP, label="To", initial=place, help_text=hint)


class RetireForm(forms.Form):
    retired = forms.BooleanField(
        required=False, help_text="What is retired stays in the history, and can come back."
    )


class ConfirmedRetireForm(Confirms, RetireForm):
    def reason(self, item: Named) -> str:
        return f"The DM {'retired' if self.cleaned_data['retired'] else 'brought back'} {item.name}"

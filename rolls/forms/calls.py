"""The DM's forms: calling for checks, and ruling on them."""

from typing import Any

from django import forms
from django.db.models import QuerySet

from campaign import limits
from campaign.engine import Modifier, ModifierType
from campaign.engine.groups import MAX_HELPERS
from campaign.engine.modifiers import MAX_AMOUNT
from campaign.engine.situation import Situation
from campaign.fields import Line, WholeNumber
from campaign.models import Campaign
from characters.models import IN_PLAY, Character
from rolls.calls import Call, Side
from rolls.forms.modifiers import ModifierRows
from rolls.models import Audience, Entry
from rolls.systems import rolling_of

CALL_AUDIENCES = [
    (Audience.EVERYONE, "Everyone"),
    (Audience.PRIVATE, "Each roller and the DM"),
    (Audience.BLIND, "The DM alone (blind)"),
]


def dc_field(campaign: Campaign, **kwargs: Any) -> WholeNumber:
    return WholeNumber(label="DC", min_value=1, max_value=rolling_of(campaign).most_dc, steps=True, **kwargs)


def skill_field(campaign: Campaign, **kwargs: Any) -> forms.Field:
    skills = campaign.skills.filter(retired=False)
    errors = {"required": "Choose a skill."}
    return forms.ModelChoiceField(
        skills, label="Skill", empty_label="Choose", error_messages=errors, **kwargs
    )


def _in_play(campaign: Campaign) -> QuerySet[Character]:
    characters = campaign.characters.filter(status__in=IN_PLAY)
    return characters.only(
        "campaign", "name", "npc", "status", "abilities", "level", "owner", "character_class", "race"
    ).order_by("npc", "folded_name")


class CallForm(forms.Form):
    dc_hidden = forms.BooleanField(label="Hide the DC", required=False)
    audience = forms.ChoiceField(label="Who sees it", choices=CALL_AUDIENCES)
    note = Line(label="What for", required=False)
    modifiers = ModifierRows(label="Modifier")

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        characters = _in_play(campaign)
        self.fields["skill"] = skill_field(campaign)
        self.fields["dc"] = dc_field(campaign, required=False)
        self.fields["characters"] = forms.ModelMultipleChoiceField(
            characters,
            label="Who rolls",
            initial=list(Character.objects.party(campaign).values_list("pk", flat=True)),
            widget=forms.CheckboxSelectMultiple,
            help_text=""
            if characters
            else "Nobody can roll until you have accepted a character or made an NPC.",
            error_messages={"required": "Choose at least one character."},
        )
        optional = {
            "force_roll": forms.BooleanField(
                label="Demand a roll, even where the tier would pass", required=False
            ),
            "allow_10": forms.BooleanField(label="May take 10", required=False),
            "allow_20": forms.BooleanField(label="May take 20", required=False),
            "disadvantage": forms.BooleanField(required=False),
            "led": forms.BooleanField(label="As a group: the best leads, and the rest help", required=False),
            "leader": forms.ModelChoiceField(characters, required=False, empty_label="The highest modifier"),
            "most_helpers": WholeNumber(
                label="Most helpers", min_value=0, max_value=MAX_HELPERS, required=False
            ),
        }
        self.fields |= {name: optional[name] for name in rolling_of(campaign).call_fields}

    def call(self) -> Call:
        data = self.cleaned_data
        flags = {
            name: data.get(name, False) for name in ("force_roll", "allow_10", "allow_20", "disadvantage")
        }
        terms = Situation(data["modifiers"], **flags)
        characters = list(data["characters"])
        return Call(
            characters, data["skill"], data["dc"], data["dc_hidden"], data["audience"], terms, data["note"]
        )


class OpposedForm(forms.Form):
    audience = forms.ChoiceField(label="Who sees it", choices=CALL_AUDIENCES)

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        rolling = rolling_of(campaign)
        characters, bare = _in_play(campaign), rolling.bare
        self.fields["first"] = forms.ModelChoiceField(
            characters, label="Who", empty_label="Choose", error_messages={"required": "Choose a character."}
        )
        self.fields["second"] = forms.ModelChoiceField(
            characters, label="Who", required=False, empty_label="No sheet"
        )
        self.fields["name"] = Line(label="Called", max_length=limits.NAME, required=False, initial="A guard")
        self.fields["base"] = WholeNumber(
            label=bare.label,
            min_value=bare.least,
            max_value=bare.most,
            initial=bare.usual,
            steps=True,
            required=False,
        )
        for side in ("first", "second"):
            self.fields[f"{side}_skill"] = skill_field(campaign, required=side == "first")
            self.fields[f"{side}_amount"] = WholeNumber(
                label="Circumstance", min_value=-MAX_AMOUNT, max_value=MAX_AMOUNT, required=False, initial=0
            )
            self.fields[f"{side}_source"] = Line(label="Because of", max_length=limits.NAME, required=False)
        if "allow_10" in rolling.call_fields:
            self.fields["allow_10"] = forms.BooleanField(label="Either side may take 10", required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        needed = "second_skill" if data.get("second") else "base"
        if needed in data and data[needed] is None:
            self.add_error(needed, self.fields[needed].error_messages["required"])
        return data

    def side(self, which: str) -> Side:
        data = self.cleaned_data
        amount = data[f"{which}_amount"]
        modifiers = (
            (Modifier(amount, type=ModifierType.CIRCUMSTANCE, source=data[f"{which}_source"]),)
            if amount
            else ()
        )
        terms = Situation(modifiers, allow_10=data.get("allow_10", False), allow_20=False)
        if data[which]:
            return Side(data[which], data[f"{which}_skill"], terms=terms)
        return Side(name=data["name"] or "An opponent", base=data["base"], terms=terms)


class DcForm(forms.Form):
    def __init__(self, data: Any, campaign: Campaign, entry: Entry) -> None:
        super().__init__(data)
        self.fields["dc"] = dc_field(campaign, initial=entry.dc)
        if not entry.dc_hidden:
            self.fields["hidden"] = forms.BooleanField(label="Hide the DC and the outcome", required=False)
        self.fields["dc"].widget.attrs["autofocus"] = True


class VoidForm(forms.Form):
    reason = Line(
        label="Why",
        widget=forms.TextInput({"autofocus": True}),
        error_messages={"required": "Give a reason. The table will see it in the log."},
    )


class MixedForm(forms.Form):
    note = Line(
        label="What happens",
        widget=forms.TextInput({"autofocus": True}),
        error_messages={"required": "Say in a line what happens."},
    )

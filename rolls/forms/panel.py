"""The roll panel's form, and those for plain dice and a late reroll."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from django import forms

from campaign import limits
from campaign.engine import D20Mode, take_20_time
from campaign.engine.dice import MAX_TYPED_LENGTH
from campaign.engine.modifiers import MAX_TARGET, MIN_TARGET
from campaign.engine.plain_dice import MAX_EXPRESSION_LENGTH
from campaign.engine.pool_check import MAX_REROLLS
from campaign.engine.situation import Situation
from campaign.engine.words import number
from campaign.fields import Line, WholeNumber
from campaign.models import Member
from characters.models import Character, Tracker
from rolls.filters import pairs
from rolls.forms.modifiers import ModifierRows
from rolls.models import Audience
from rolls.planning import Attempt, Wish
from rolls.systems import rolling_of

TARGETS = range(MIN_TARGET, MAX_TARGET + 1)


def audiences(member: Member) -> list[tuple[str, str]]:
    if member.is_dm:
        return [(Audience.EVERYONE, "Everyone sees"), (Audience.BLIND, "Only the DM")]
    return [
        (Audience.EVERYONE, "Everyone sees"),
        (Audience.PRIVATE, "Me and the DM"),
        (Audience.BLIND, "DM only (blind)"),
    ]


def faces_field() -> Line:
    widget = forms.TextInput({"autocomplete": "off", "placeholder": "Leave empty and Tenday rolls"})
    return Line(label="Real dice", max_length=MAX_TYPED_LENGTH, required=False, widget=widget)


def tracker_field(character: Character | None) -> forms.Field:
    trackers = character.trackers.all() if character else Tracker.objects.none()
    field = forms.ModelChoiceField(trackers, label="Pay with", required=False, empty_label="Nothing to pay")
    field.label_from_instance = lambda obj: f"{obj.name} (now {number(obj.value)})"  # type: ignore[method-assign]
    return field


class PanelForm(forms.Form):
    """Only the fields that were sent are built: the panel is asked at every tap, and most stay empty."""

    def __init__(self, data: Any, attempt: Attempt, member: Member) -> None:
        super().__init__(data)
        self.attempt, self.member = attempt, member
        self.rolling = rolling_of(attempt.campaign)
        self.fields["modifiers"] = ModifierRows(label="Modifier")
        if data is not None:
            self.fields |= {name: build() for name, build in self._offered.items() if data.get(name)}

    @cached_property
    def _offered(self) -> dict[str, Callable[[], forms.Field]]:
        attempt, rolling, bare = self.attempt, self.rolling, self.rolling.bare
        optional: dict[str, Callable[[], forms.Field]] = {
            "more_rerolls": lambda: WholeNumber(label="Further rerolls", min_value=0, max_value=MAX_REROLLS),
            "tracker": lambda: tracker_field(attempt.character),
            "target": lambda: WholeNumber(label="Target", min_value=MIN_TARGET, max_value=MAX_TARGET),
            "mode": lambda: forms.TypedChoiceField(choices=pairs(D20Mode), coerce=D20Mode),
            "duration": lambda: Line(label="Time", required=False),
            "specialty": lambda: forms.ChoiceField(choices=pairs(attempt.specialties)),
        }
        offered = {name: optional.get(name, _tick) for name in rolling.panel_fields}
        offered["faces"] = faces_field
        if skill := attempt.skill:
            offered["ability"] = lambda: forms.ChoiceField(choices=pairs(skill.abilities))
        if not attempt.part:
            offered["dc"] = lambda: WholeNumber(
                label="DC", min_value=1, max_value=rolling.most_dc, required=False
            )
            offered["other_dc"] = offered["dc"]
            offered["audience"] = lambda: forms.ChoiceField(choices=Audience.choices)
        if not attempt.part and not attempt.sheet:
            offered["name"] = lambda: Line(max_length=limits.NAME, required=False)
            offered["base"] = lambda: WholeNumber(label=bare.label, min_value=bare.least, max_value=bare.most)
        return offered

    def typed(self, name: str, otherwise: object = "") -> str:
        return str(self.data.get(name, otherwise))

    @property
    def default_audience(self) -> str:
        character = self.attempt.character
        return Audience.BLIND if character and character.npc else Audience.EVERYONE

    @property
    def audiences(self) -> list[tuple[str, str]]:
        return audiences(self.member)

    targets = TARGETS

    def wish(self) -> Wish:
        """What a valid form asks for, or an unbound one by default."""
        if not self.is_bound:
            return Wish(base=self.rolling.bare.usual, audience=self.default_audience)
        data = self.cleaned_data
        mode = data.get("mode", D20Mode.ROLL)
        notes = ["A tenuous fit."] if data.get("tenuous") else []
        if mode is D20Mode.TAKE_20:
            notes.append(
                f"Takes {take_20_time(data['duration']) if data.get('duration') else 'twenty times as long'}."
            )
        situation = Situation(
            modifiers=data["modifiers"],
            rerolls=data.get("reroll", 0) + data.get("more_rerolls", 0),
            target=data.get("target"),
            mode=mode,
            disadvantage=data.get("disadvantage", False) or data.get("tenuous", False),
            **{name: data.get(name, False) for name in ("ten_again", "no_fumbles", "force_roll")},
        )
        return Wish(
            situation,
            dc=data.get("other_dc") or data.get("dc"),
            audience=data.get("audience", self.default_audience),
            tracker=data.get("tracker") if data.get("reroll") else None,
            note=" ".join(notes),
            base=data.get("base", 0),
            **{name: data.get(name, "") for name in ("ability", "faces", "specialty", "name")},
        )


def _tick() -> forms.Field:
    return forms.BooleanField(required=False)


class PlainDiceForm(forms.Form):
    widths = {"expression": "half", "audience": "half"}

    expression = Line(
        label="Dice",
        max_length=MAX_EXPRESSION_LENGTH,
        widget=forms.TextInput({"placeholder": "2d6+3", "autofocus": True, "autocapitalize": "none"}),
        error_messages={"required": "Name some dice, such as 2d6+3."},
    )
    audience = forms.ChoiceField(label="Who sees it")
    note = Line(label="For what", required=False)
    faces = faces_field()

    def __init__(self, data: Any, member: Member) -> None:
        super().__init__(data)
        self.fields["audience"].choices = audiences(member)  # type: ignore[attr-defined]


class RerollForm(forms.Form):
    faces = faces_field()

    def __init__(self, data: Any, character: Character | None) -> None:
        super().__init__(data)
        if character:
            self.fields["tracker"] = tracker_field(character)
            self.order_fields(["tracker"])

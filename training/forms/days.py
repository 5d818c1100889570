"""Passing and crediting days."""

from collections.abc import Sequence
from typing import Any

from django import forms

from campaign.engine.calendar import MOST_DAYS_AT_ONCE
from campaign.fields import WholeNumber, reason_field
from campaign.models import Member, Settlement
from campaign.pickers import PlaceField
from characters.d10.sheet import D10Sheet
from characters.ledger import CAMP
from training.services.days import Doings

TENDAY = 10
DOWNTIME, TRAVEL, SECOND_ROAD, LEFT_OUT = "downtime", "travel", "second", "out"
NOWHERE = "Nowhere in particular"


def _days_field() -> WholeNumber:
    return WholeNumber(min_value=1, max_value=MOST_DAYS_AT_ONCE, steps=True, initial=TENDAY)


class PassForm(forms.Form):
    """The party does one thing, except for those who are given something else."""

    days = _days_field()
    doing = forms.ChoiceField(
        label="The party",
        choices=[(DOWNTIME, "Downtime"), (TRAVEL, "Travel")],
        widget=forms.RadioSelect,
        initial=DOWNTIME,
    )

    def __init__(self, data: Any, member: Member, party: Sequence[D10Sheet], **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.party = party
        self.fields["destination"] = PlaceField(member, nowhere=NOWHERE, label="Travel to")
        self.fields["second_destination"] = PlaceField(
            member, nowhere=NOWHERE, label="Those who go elsewhere travel to"
        )

    def allow_splitting(self) -> None:
        choices = [
            ("", "As the party"),
            (DOWNTIME, "Downtime"),
            (TRAVEL, "Travels"),
            (SECOND_ROAD, "Goes elsewhere"),
            (LEFT_OUT, "Left out"),
        ]
        for sheet in self.party:
            name = f"doing_{sheet.character.pk}"
            self.fields[name] = forms.ChoiceField(label=sheet.character.name, choices=choices, required=False)

    @property
    def each_character(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith("doing_")]

    @property
    def doings(self) -> Doings:
        data = self.cleaned_data
        destinations = {TRAVEL: data["destination"], SECOND_ROAD: data["second_destination"]}
        resting, travelling = [], {}
        for sheet in self.party:
            doing = data.get(f"doing_{sheet.character.pk}") or data["doing"]
            if doing == DOWNTIME:
                resting.append(sheet)
            elif doing in destinations:
                travelling[sheet.character] = destinations[doing]
        return Doings(resting, travelling)


class CreditForm(forms.Form):
    days = _days_field()
    reason = reason_field()

    def __init__(self, data: Any, member: Member, place: Settlement | None) -> None:
        super().__init__(data)
        hint = "A hidden settlement becomes known to the players."
        self.fields["place"] = PlaceField(
            member, nowhere=CAMP, label="Spent in", initial=place, help_text=hint
        )
        self.order_fields(["days", "place"])

"""What a player fills in."""

from typing import Any

from django import forms

from campaign.fields import Gold, Text, WholeNumber, reason_field
from campaign.models import Member
from campaign.pickers import PlaceField
from training.models import Bank, Training
from training.models.trainings import MOST_DAYS_HELD


class RequestForm(forms.Form):
    """One tap sends none of the offer's fields."""

    offer = forms.ChoiceField(
        label="Your offer",
        choices=Training.Offer.choices,
        widget=forms.RadioSelect,
        initial=Training.Offer.GOLD,
        required=False,
    )
    offered_gold = Gold(label="Gold offered, if not the price", required=False)
    note = Text(label="A note for the DM", required=False, rows=2, help_text="The whole table can read it.")

    def ask_where(self, member: Member, initial: Any) -> None:
        self.fields["place"] = PlaceField(member, label="Anyone who teaches it in", initial=initial)
        self.order_fields(["place"])


class SpendForm(forms.Form):
    days = WholeNumber(min_value=1, max_value=MOST_DAYS_HELD, steps=True)
    note = reason_field("On what", required=True)

    def __init__(self, data: Any, bank: Bank) -> None:
        super().__init__(data, initial={"days": bank.days})
        self.fields["days"].widget.attrs["data-max"] = bank.days

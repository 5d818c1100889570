"""What the DM fills in about one training."""

from typing import Any

from django import forms
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from campaign import limits
from campaign.engine.house_rules import TrainingCheck
from campaign.engine.money import gp
from campaign.engine.schedules import MOST_TRAINING_DAYS, Rate
from campaign.fields import Gold, Line, WholeNumber, reason_field, row_number
from campaign.models import Campaign, Skill
from campaign.pickers import Offer
from training import finding
from training.models import Trainer, TrainerRank, Training


def offered_trainers(
    skill: Skill, tier: int, near: int | None, nobody: str, search: str = "", skip: int = 0
) -> Offer[TrainerRank]:
    """Those who could teach it, the hidden included."""
    able = finding.matching(TrainerRank.objects.filter(skill=skill).teaching(tier), search)
    address = reverse(
        "training:trainer_options",
        args=[skill.campaign_id, skill.pk, tier],
        query={"near": near or "", "nobody": nobody},
    )
    return Offer.of(able.nearest_first(near), address, search, skip)


class TrainerSelect(forms.Widget):
    """A short list of those who qualify, with a search box once there are more."""

    training: Training
    nobody = ""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        training = self.training
        near = training.place_id or training.character.place_id
        offer = offered_trainers(training.skill, training.tier, near, self.nobody)
        chosen = row_number(value)
        if chosen:
            first = TrainerRank.objects.filter(skill=training.skill_id, trainer=chosen)
            others = [each for each in offer.rows if each.trainer_id != chosen]
            offer.rows[:] = [*first.select_related("trainer__place"), *others]
        context = {
            "name": name,
            "attrs": self.build_attrs(self.attrs, attrs),
            "offer": offer,
            "chosen": chosen,
            "nobody": self.nobody,
        }
        return mark_safe(render_to_string("training/trainer_picker.html", context))


def trainer_field(training: Training, nobody: str = "") -> forms.Field:
    widget = TrainerSelect()
    widget.training, widget.nobody = training, nobody
    return forms.ModelChoiceField(
        Trainer.objects.filter(campaign=training.character.campaign_id).select_related("place"),
        widget=widget,
        required=not nobody,
        help_text="A hidden trainer becomes known to the players, and so does their settlement.",
        error_messages={"required": "Choose a trainer. If none qualifies, add one under World first."},
    )


def _days_field(label: str, listed: int | None) -> WholeNumber:
    field = WholeNumber(
        label=label, min_value=1, max_value=MOST_TRAINING_DAYS, required=not listed, initial=listed
    )
    field.widget.attrs["placeholder"] = listed or ""
    return field


def _spend_banked() -> forms.BooleanField:
    return forms.BooleanField(
        label="Spend the days banked where the trainer is", required=False, initial=True
    )


class TermsForm(forms.Form):
    widths = {"least_days": "half", "last_day": "half"}

    price = Gold()
    trade = Line(label="A trade, if any", required=False)
    quest = Line(label="A quest, if any", required=False, help_text="It is tracked until you tick it off.")

    def __init__(self, data: Any, campaign: Campaign, training: Training, rate: Rate, **initial: Any) -> None:
        super().__init__(data, initial=initial)
        self.fields["trainer"] = trainer_field(training)
        self.fields["price"].help_text = (
            "This tier has no list price." if rate.price is None else f"The list price is {gp(rate.price)}."
        )
        if campaign.training_check == TrainingCheck.OFF:
            self.fields["fixed_days"] = _days_field("Days", rate.fixed_days)
        else:
            self.fields["least_days"] = _days_field("Least days", rate.least_days)
        if campaign.training_check == TrainingCheck.SHORTENS:
            self.fields["last_day"] = _days_field("Last day", rate.last_day)
        self.order_fields(["trainer", "price", "least_days", "last_day", "fixed_days"])

    def clean(self) -> dict[str, Any]:
        if "fixed_days" in self.cleaned_data:
            self.cleaned_data["last_day"] = self.cleaned_data.pop("fixed_days")
        return self.cleaned_data


class ApprovalForm(TermsForm):
    spend_banked = _spend_banked()

    def __init__(self, data: Any, campaign: Campaign, training: Training, rate: Rate, **initial: Any) -> None:
        super().__init__(data, campaign, training, rate, **initial)
        if training.place:
            self.fields["trainer"] = trainer_field(training, f"Someone new in {training.place.name}")
            self.fields["new_trainer"] = Line(
                label="The new trainer’s name", max_length=limits.NAME, required=False
            )
            self.widths = self.widths | {"new_trainer": "when-nobody"}
            self.order_fields(["trainer", "new_trainer"])


class EntryForm(TermsForm):
    days_done = WholeNumber(label="Days already done", min_value=0, max_value=MOST_TRAINING_DAYS, initial=0)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["price"].label = "Price already paid"
        self.order_fields(["trainer", "days_done"])


class PriceForm(forms.Form):
    price = Gold()


class DeclineForm(forms.Form):
    reason = Line(
        label="Why",
        help_text="The table can read this.",
        widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}),
        error_messages={"required": "Tell the player why."},
    )


class CancelForm(forms.Form):
    refund = Gold()
    reason = reason_field()


class TransferForm(forms.Form):
    spend_banked = _spend_banked()

    def __init__(self, data: Any, training: Training) -> None:
        super().__init__(data)
        self.fields["trainer"] = trainer_field(training)
        self.order_fields(["trainer"])


class QuestForm(forms.Form):
    done = forms.BooleanField(label="The quest is done", required=False)

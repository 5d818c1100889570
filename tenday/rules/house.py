"""The house rules of the d10 system: their words, their form, and changing them."""

from dataclasses import dataclass
from typing import Any

from django import forms

from campaign.actions import Action
from campaign.editing import KeepsEdits
from campaign.engine import ModifiedFaces, Penalties
from campaign.engine.house_rules import TrainingCheck
from campaign.engine.pool import REROLL_DICE
from campaign.engine.scoring import MAX_CRITICAL_MARGIN
from campaign.models import Campaign
from rolls import log


@dataclass(frozen=True)
class Option:
    label: str
    words: str


@dataclass(frozen=True)
class Setting:
    """`name` is the campaign's field, and `options` are keyed by its values."""

    name: str
    title: str
    about: str
    options: dict[Any, Option]

    @property
    def default(self) -> Any:
        return Campaign._meta.get_field(self.name).default  # type: ignore[union-attr]

    def chosen_by(self, campaign: Campaign) -> Option:
        return self.options[getattr(campaign, self.name)]


SETTINGS = (
    Setting(
        "modified_faces",
        "Modified 1s and 10s",
        "A 10 counts twice and a 1 removes a success. The rulebook does not say whether that means "
        "the face, or the result after modifiers.",
        {
            ModifiedFaces.RESCUE: Option(
                "A bonus rescues a 1",
                "A face of 1 removes a success unless a bonus lifts it. A penalty never makes a 1, "
                "and only a face of 10 counts twice.",
            ),
            ModifiedFaces.NATURAL: Option(
                "The face counts",
                "A face of 1 always removes a success, and only a face of 10 counts twice.",
            ),
            ModifiedFaces.FINAL: Option(
                "The result counts",
                "Any result of 1 or less removes a success, and any result of 10 or more counts twice.",
            ),
        },
    ),
    Setting(
        "penalties",
        "Penalties to one die",
        "A penalty to one die has to go somewhere, and so does the penalty for a pool below one die.",
        {
            Penalties.ROLLER: Option("Where they hurt least", "Penalties are placed in the roller’s favour."),
            Penalties.HIGHEST: Option(
                "On the highest die", "Every penalty goes on one die with the highest face."
            ),
        },
    ),
    Setting(
        "critical_margin",
        "Critical margin",
        "How far from the DC a roll must land to be critical. A smaller margin makes more of them.",
        {
            margin: Option(
                str(margin),
                f"A critical success beats the DC by {margin} or more. "
                f"A critical failure is below 0, and short of the DC by {margin} or more.",
            )
            for margin in range(1, MAX_CRITICAL_MARGIN + 1)
        },
    ),
    Setting(
        "late_rerolls",
        "When a reroll is spent",
        f"A reroll, such as a Hero Point, adds {REROLL_DICE} dice.",
        {
            True: Option(
                "Before or after the roll",
                "A reroll may be spent after seeing the dice. They stay, the new ones join them, "
                "and the stacks are placed again.",
            ),
            False: Option("Only before the roll", "A reroll must be spent before the dice are thrown."),
        },
    ),
    Setting(
        "training_check",
        "Training checks",
        "The rulebook gives each training a span of days and a DC, but not how the two meet.",
        {
            TrainingCheck.SHORTENS: Option(
                "A success ends it early",
                "Checks begin on the least day. A success ends the training, "
                "and on the last day it ends with no roll.",
            ),
            TrainingCheck.REQUIRED: Option(
                "It takes a success",
                "Checks begin on the least day and go on until one succeeds. There is no last day, "
                "so a training that could never succeed is refused.",
            ),
            TrainingCheck.OFF: Option(
                "No checks", "A training takes its fixed days, which the DM may change on approval."
            ),
        },
    ),
    Setting(
        "cap_binds_training",
        "The level cap and training",
        "A core level’s boost cannot pass the cap for its level. Paid training may be held to it too.",
        {
            False: Option("Training is not capped", "Anyone who pays and studies can reach any tier."),
            True: Option(
                "Training obeys the cap", "Training stops at the cap for the character’s current level."
            ),
        },
    ),
)


class HouseRulesForm(KeepsEdits, forms.Form):
    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        for setting in SETTINGS:
            self.fields[setting.name] = forms.TypedChoiceField(
                label=setting.title,
                choices=[(value, option.label) for value, option in setting.options.items()],
                coerce={str(value): value for value in setting.options}.get,
                initial=getattr(campaign, setting.name),
                widget=forms.RadioSelect,
            )


def change(action: Action, changes: dict[str, Any]) -> None:
    """The table is told in the log, since everyone's odds change."""
    if not changes:
        return
    campaign = action.campaign
    for name, value in changes.items():
        setattr(campaign, name, value)
    campaign.save(update_fields=list(changes))
    changed = [setting for setting in SETTINGS if setting.name in changes]
    words = " ".join(f"{setting.title}: {setting.chosen_by(campaign).label.lower()}." for setting in changed)
    log.notice(action, action.event("house rules", words), words, "House rules").save()

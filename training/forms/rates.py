from dataclasses import asdict
from typing import Any

from django import forms

from campaign.editing import KeepsEdits
from campaign.engine.schedules import BOOK_RATES, MOST_TRAINING_DAYS, Rate
from campaign.fields import Gold, WholeNumber

DAYS = {
    "least_days": ("Least days", "The first check falls on this day."),
    "last_day": ("Last day", "Where checks shorten a training, it ends here with no roll."),
    "check_every": ("Days between checks", ""),
    "fixed_days": ("Fixed days", "For a campaign with no training checks."),
}


class RateForm(KeepsEdits, forms.Form):
    """What the rulebook leaves to the DM may stay blank."""

    widths = dict.fromkeys(DAYS, "half")

    def __init__(self, data: Any, tier: int, rate: Rate) -> None:
        super().__init__(data, initial=asdict(rate))
        book = asdict(BOOK_RATES[tier])
        self.fields["price"] = Gold(label="List price", required=book["price"] is not None)
        for name, (label, hint) in DAYS.items():
            self.fields[name] = WholeNumber(
                label=label,
                help_text=hint,
                min_value=1,
                max_value=MOST_TRAINING_DAYS,
                required=bool(book[name]),
            )

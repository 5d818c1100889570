"""Any number of modifiers, each a row of inputs with the same names."""

from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaign import limits
from campaign.engine import Modifier, ModifierForm, ModifierType, Refused
from campaign.engine.modifiers import MAX_AMOUNT, MAX_MODIFIERS
from campaign.fields import Line, WholeNumber

BEYOND_CAP = "beyond_cap"
_AMOUNT = WholeNumber(min_value=-MAX_AMOUNT, max_value=MAX_AMOUNT, required=False)
_SOURCE = Line(max_length=limits.NAME, required=False)


@dataclass(frozen=True)
class Row:
    amount: str = ""
    source: str = ""
    form: str = ""
    type: str = ""


class _Rows(forms.Widget):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[Row]:
        columns = (data.getlist(f"modifier_{column}") for column in ("amount", "source", "form", "type"))
        return [Row(*cells) for cells in zip_longest(*columns, fillvalue="")]


class ModifierRows(forms.Field):
    widget = _Rows
    blank = Row()
    forms_offered = (
        *((form.value, form.label) for form in ModifierForm),
        (BEYOND_CAP, "Dice beyond the cap"),
    )
    types_offered = tuple((kind.value, kind.label) for kind in ModifierType)
    most_amount = MAX_AMOUNT

    def clean(self, value: list[Row]) -> tuple[Modifier, ...]:
        rows = [row for row in value if row.amount.strip()]
        if len(rows) > MAX_MODIFIERS:
            raise ValidationError(f"A check can have at most {MAX_MODIFIERS} modifiers.")
        return tuple(modifier for row in rows if (modifier := _modifier(row)).amount)


def _modifier(row: Row) -> Modifier:
    beyond_cap = row.form == BEYOND_CAP
    form = ModifierForm.DICE if beyond_cap else row.form or ModifierForm.DICE
    amount, source = _AMOUNT.clean(row.amount), _SOURCE.clean(row.source)
    try:
        return Modifier(amount, form, row.type or ModifierType.CIRCUMSTANCE, source, beyond_cap)
    except Refused as refusal:
        raise ValidationError(str(refusal)) from None

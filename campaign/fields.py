"""Form fields that read values as people type them."""

import re
import unicodedata
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaign import limits
from campaign.engine import money
from campaign.engine.errors import Refused
from campaign.engine.words import MINUS, number

_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([, '’]\d{3})+")


class Stepper(forms.TextInput):
    """A number between a minus and a plus button, since a phone's number pad has no minus key."""

    has_steps = True


class WholeNumber(forms.IntegerField):
    def __init__(self, *, min_value: int, max_value: int, steps: bool = False, **kwargs: Any) -> None:
        widget = Stepper if steps or min_value < 0 else forms.TextInput
        attrs = {"inputmode": "numeric", "autocomplete": "off", "data-min": min_value, "data-max": max_value}
        message = f"Enter a whole number from {number(min_value)} to {number(max_value)}."
        kwargs.setdefault("widget", widget(attrs))
        kwargs["error_messages"] = dict.fromkeys(("required", "invalid", "min_value", "max_value"), message)
        super().__init__(min_value=min_value, max_value=max_value, **kwargs)

    def to_python(self, value: Any) -> int | None:
        if isinstance(value, str):
            value = unicodedata.normalize("NFKC", value).strip().replace(MINUS, "-").replace("–", "-")
            if _GROUPED.fullmatch(value):
                value = re.sub(r"[, '’]", "", value)
            elif "." in value:  # Django would read 1.000 as 1, where half of Europe means a thousand.
                raise ValidationError(self.error_messages["invalid"], code="invalid")
        return super().to_python(value)


class Gold(forms.Field):
    """Typed in gold pieces, cleaned to hundredths."""

    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off", "data-unit": "gp"})
    default_error_messages = {"required": "Enter an amount of gold."}

    def prepare_value(self, value: Any) -> Any:
        return money.figure(value) if isinstance(value, int) else value

    def to_python(self, value: Any) -> int | None:
        if value is None or not str(value).strip():
            return None
        try:
            return money.parse_gold(value)
        except Refused as refusal:
            raise ValidationError(str(refusal)) from None


class Text(forms.CharField):
    """Several lines. Browsers send a line break as two characters, but count it as one."""

    def __init__(self, *, max_length: int | None = limits.NOTE, rows: int = 3, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, **kwargs | {"widget": forms.Textarea({"rows": rows})})

    def to_python(self, value: Any) -> str | None:
        return super().to_python(value.replace("\r\n", "\n") if isinstance(value, str) else value)


class Line(forms.CharField):
    def __init__(self, *, max_length: int | None = limits.LINE, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, **kwargs)


def name_field(label: str = "Name", **attrs: str) -> Line:
    widget = forms.TextInput({"autocomplete": "off", "autofocus": True, **attrs})
    return Line(
        label=label, max_length=limits.NAME, widget=widget, error_messages={"required": "Enter a name."}
    )


def reason_field(label: str = "Why", *, required: bool = False) -> Line:
    return Line(
        label=label, required=required, error_messages={"required": "Give a reason, for the history."}
    )


def row_number(value: object) -> int | None:
    """A number that a database can look up, or None."""
    text = str(value)
    return int(text) if text.isascii() and text.isdigit() and len(text) < 18 else None

"""Edit forms that lose nothing in silence."""

import hashlib
from collections.abc import Sequence
from typing import Any

from django import forms
from django.db.models import Model, QuerySet

SHOWN_OF_A_CLASH = 600


class KeepsEdits(forms.BaseForm):
    """Leaves in `cleaned_data` only what its user changed, and reports a clash with both values.

    Give it the current values as `initial` or `instance`. The page carries a fingerprint of each value as
    it was shown. Mix it in before Form or ModelForm, and check rules that span fields in the service.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        sent = self.data.get("was", "").split()
        self._shown = dict(pair.partition(":")[::2] for pair in sent)

    @property
    def was(self) -> str:
        return " ".join(f"{name}:{self._shown.get(name) or self._current(name)}" for name in self.fields)

    def clean(self) -> dict[str, Any]:
        super().clean()
        for name, value in list(self.cleaned_data.items()):
            typed, current = _fingerprint(value), self._current(name)
            shown = self._shown.get(name, current)
            if typed in (shown, current):
                del self.cleaned_data[name]
            elif shown != current:
                self._shown[name] = current
                self.add_error(name, self._clash(name))
        return self.cleaned_data

    def _current(self, name: str) -> str:
        return _fingerprint(self[name].initial)

    def _clash(self, name: str) -> str:
        field, current = self.fields[name], self[name].initial
        labels = {str(key): str(label) for key, label in getattr(field, "choices", ())}
        values = current if isinstance(current, list | QuerySet) else [current]
        words = ", ".join(labels.get(_plain(value), _spoken(field, value)) for value in values)
        if len(words) > SHOWN_OF_A_CLASH:
            words = f"{words[: SHOWN_OF_A_CLASH // 2]} … {words[-SHOWN_OF_A_CLASH // 2 :]}"
        return f"Meanwhile this was changed to “{words}”. Yours is in the field: save again to keep it."


class Confirms(forms.BaseForm):
    """Shows what a change would take away, and goes ahead when it is sent again with the same effects."""

    consequences: Sequence[str] = ()
    consequences_heading = ""

    @property
    def agreement(self) -> str:
        return _fingerprint(list(self.consequences))

    def confirm(self, heading: str, consequences: Sequence[str]) -> None:
        """Call before the service. Raises Unconfirmed until the user has seen exactly these consequences."""
        self.consequences_heading, self.consequences = heading, consequences
        if consequences and self.data.get("agreed") != self.agreement:
            raise Unconfirmed


class Unconfirmed(Exception):
    pass


def _spoken(field: forms.Field, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Model):
        return str(value)
    return "" if value is None else str(field.prepare_value(value))


def _plain(value: Any) -> str:
    if isinstance(value, list | tuple | set | QuerySet):
        return ",".join(sorted(_plain(item) for item in value))
    if isinstance(value, Model):
        return str(value.pk)
    return "" if value is None or value is False else str(value).strip()


def _fingerprint(value: Any) -> str:
    return hashlib.blake2s(_plain(value).encode(), digest_size=6).hexdigest()

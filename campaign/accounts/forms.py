import unicodedata
from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError

from campaign.access import UserRequest
from campaign.accounts import lockout, services
from campaign.editing import KeepsEdits
from campaign.engine.words import fold
from campaign.models import User
from campaign.models.people import LONGEST_USERNAME, tidy_username

LONGEST_PASSWORD = 500
# A few characters unfold into whole phrases, and the count of wrong passwords is kept by folded name.
LONGEST_FOLDED_USERNAME = 200
JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"  # Persian and emoji are spelled with these.


class Username(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        attrs = {"autocomplete": "username", "autocorrect": "off", "spellcheck": "false", "autofocus": True}
        super().__init__(
            label="Your name",
            max_length=LONGEST_USERNAME,
            widget=forms.TextInput(attrs),
            error_messages={"required": "Enter your name."},
            **kwargs,
        )

    def to_python(self, value: Any) -> str:
        name = super().to_python(value) or ""
        if len(name) > LONGEST_FOLDED_USERNAME or len(fold(name)) > LONGEST_FOLDED_USERNAME:
            raise ValidationError(f"A name has at most {LONGEST_USERNAME} characters.")
        return tidy_username(name)


def _readable(name: str) -> None:
    if any(unicodedata.category(letter) in ("Cc", "Cf") and letter not in JOINERS for letter in name):
        raise ValidationError("That name has an invisible character in it. Type it out afresh.")
    if not any(letter.isalnum() for letter in name):
        raise ValidationError("A name needs at least one letter or digit.")


def _unused(name: str) -> None:
    if "\0" not in name and User.objects.filter(folded_username=fold(name)).exists():
        raise ValidationError(services.NAME_TAKEN)


def _password(label: str, autocomplete: str, **kwargs: Any) -> forms.CharField:
    return forms.CharField(
        label=label,
        strip=False,
        max_length=LONGEST_PASSWORD,
        widget=forms.PasswordInput({"autocomplete": autocomplete}),
        error_messages={"required": "Enter a password."},
        **kwargs,
    )


def _new_password(label: str) -> forms.CharField:
    advice = "At least 8 characters. A few unrelated words make a good one."
    return _password(label, "new-password", validators=[validate_password], help_text=advice)


class SignInForm(AuthenticationForm):
    username = Username()
    password = _password("Password", "current-password")

    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match. Capitals count in the password only.",
    }


class NewPasswordForm(forms.Form):
    """Leaves `password_hash` in the cleaned data, in place of the password."""

    password = _new_password("New password")

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            self.cleaned_data["password_hash"] = make_password(self.cleaned_data.pop("password"))
        return self.cleaned_data


class NewAccountForm(NewPasswordForm):
    username = Username(validators=[_readable, _unused], help_text="Others see it, and you sign in with it.")
    password = _new_password("Password")

    field_order = ["username", "password"]


class ConfirmPasswordForm(forms.Form):
    current_password = _password("Your present password", "current-password")

    def __init__(self, data: Any, request: UserRequest) -> None:
        super().__init__(data)
        self.request = request
        self.fields["current_password"].widget.attrs["autofocus"] = True

    def clean_current_password(self) -> None:
        lockout.confirm_password(self.request, self.cleaned_data["current_password"])


class ChangePasswordForm(ConfirmPasswordForm, NewPasswordForm):
    field_order = ["current_password", "password"]


def _either(label: str, yes: str, no: str, help_text: str = "") -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        choices=[(True, yes), (False, no)],
        coerce=lambda value: value == "True",
        widget=forms.RadioSelect,
        help_text=help_text,
    )


class PolicyForm(KeepsEdits, forms.Form):
    open_sign_up = _either(
        "Who may make an account", "Anyone who can reach this server", "Only people with a DM’s invite link"
    )
    anyone_starts_campaigns = _either(
        "Who may start a campaign",
        "Everyone with an account",
        "Only hosts and the people they choose",
        "Campaigns that have already started are not affected.",
    )


class SwitchForm(forms.Form):
    """Says which way, so that a stale page cannot flip something back."""

    on = forms.BooleanField(required=False, widget=forms.HiddenInput)

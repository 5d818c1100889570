from collections.abc import Callable
from typing import IO, Any

from django import forms
from django.core.exceptions import ValidationError

from campaign.engine.errors import Refused
from campaign.engine.words import fold
from campaign.fields import Line
from campaign.models import Campaign
from tenday.transfer.files import Format


class FileForm(forms.Form):
    """Cleans its file to what `read` makes of it, before any lock is taken."""

    def __init__(self, data: Any, files: Any, kind: Format, read: Callable[[IO[bytes]], Any]) -> None:
        super().__init__(data, files or None)
        self.read = read
        self.fields["file"] = forms.FileField(
            label=f"{kind.noun.capitalize()} file",
            allow_empty_file=True,
            widget=forms.FileInput({"accept": ".json,application/json"}),
            help_text=f"The JSON file that a Tenday exported, up to {kind.megabytes} MB.",
            error_messages={"required": "Choose a file."},
        )

    def clean_file(self) -> Any:
        try:
            return self.read(self.cleaned_data["file"].file)
        except Refused as refusal:
            raise ValidationError(f"{refusal} Nothing was imported.") from None


class DeleteForm(forms.Form):
    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        self.campaign = campaign
        self.fields["name"] = Line(
            label="Type its name to confirm",
            widget=forms.TextInput({"autocomplete": "off", "autofocus": True}),
            error_messages={"required": f"Type “{campaign.name}” to delete it."},
        )

    def clean_name(self) -> str:
        # A phone's keyboard curls the apostrophe as it is typed.
        if fold(self.cleaned_data["name"]) != fold(self.campaign.name):
            raise ValidationError(f"That is not its name. Type “{self.campaign.name}” to delete it.")
        return self.campaign.name


class PlayersForm(forms.Form):
    """A choice of player for each character that the DM holds."""

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        self.members = {member.pk: member for member in campaign.members.select_related("user")}
        held = campaign.characters.filter(owner=None, npc=False).select_related("former_player")
        self.characters = {f"character_{each.pk}": each for each in held.order_by("folded_name")}
        for name, character in self.characters.items():
            former = getattr(character, "former_player", None)
            self.fields[name] = forms.TypedChoiceField(
                label=character.name,
                help_text=f"Was played by {former.name}." if former else "",
                choices=[("", "Nobody yet"), *self.members.items()],
                coerce=lambda pk: self.members[int(pk)],
                empty_value=None,
                required=False,
            )

from typing import Any

from django import forms
from django.core import signing
from django.core.exceptions import ValidationError

from campaign.engine.errors import Refused
from campaign.fields import WholeNumber
from campaign.world_import.importing import MOST_SCALE, Options
from campaign.world_import.reading import MOST_MEGABYTES, MOST_ROWS, Place, read_places

SALT = "world-import"


class UploadForm(forms.Form):
    file = forms.FileField(
        label="CSV file",
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,text/csv"}),
        help_text=f"Up to {MOST_MEGABYTES} MB and {MOST_ROWS:,} rows. A preview comes first.",
        error_messages={"required": "Choose a CSV file."},
    )

    def clean_file(self) -> list[Place]:
        try:
            return read_places(self.cleaned_data["file"])
        except Refused as refusal:
            raise ValidationError(f"{refusal}\nNothing was imported.") from None


class ConfirmForm(forms.Form):
    """The places that were read travel in the page, signed, so the server keeps nothing between steps."""

    places = forms.CharField(widget=forms.HiddenInput)
    scale = WholeNumber(
        label="Population scale",
        min_value=1,
        max_value=MOST_SCALE,
        help_text="Generated maps run large. At 10%, a city of 20,000 becomes a town of 2,000.",
    )
    hidden = forms.BooleanField(
        label="New places start hidden",
        required=False,
        help_text="Reveal each one as the party finds it.",
    )
    public_notes = forms.BooleanField(
        label="Players may read the file’s notes",
        required=False,
        help_text="Otherwise they become notes that only a DM sees.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["scale"].widget.attrs["data-unit"] = "%"

    @classmethod
    def holding(cls, places: list[Place]) -> "ConfirmForm":
        return cls({"places": signing.dumps(places, salt=SALT, compress=True), "scale": Options().scale})

    def clean_places(self) -> list[Place]:
        try:
            return [Place(*row) for row in signing.loads(self.cleaned_data["places"], salt=SALT)]
        except signing.BadSignature:
            raise ValidationError("This preview can no longer be used. Choose the file again.") from None

    def options(self) -> Options:
        return Options(*(self.cleaned_data[name] for name in ("scale", "hidden", "public_notes")))

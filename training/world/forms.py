"""The DM's forms for settlements and trainers."""

from collections.abc import Sequence
from typing import Any

from django import forms

from campaign import limits
from campaign.editing import KeepsEdits
from campaign.engine.settlements import MOST_POPULATION
from campaign.engine.suggestions import MOST_SUGGESTED, Suggestion
from campaign.engine.teaching import MOST_PRICE_PERCENT, Rank
from campaign.fields import Line, Text, WholeNumber, name_field
from campaign.models import Member, Settlement, Skill
from campaign.pickers import PlaceField
from training.models import Trainer

RANKS = [(rank.value, rank.label) for rank in Rank]


def _tick(label: str, hint: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=hint, required=False)


def _skill_field(skills: Sequence[Skill], **kwargs: Any) -> forms.Field:
    by_number = {str(skill.pk): skill for skill in skills}
    choices = [("", "Choose"), *((key, skill.name) for key, skill in by_number.items())]
    messages = {"required": "Choose a skill."}
    return forms.TypedChoiceField(choices=choices, coerce=by_number.get, error_messages=messages, **kwargs)


def _rank_field(choices: Sequence[tuple[Any, str]] = tuple(RANKS), **kwargs: Any) -> forms.Field:
    return forms.TypedChoiceField(choices=choices, coerce=int, empty_value=None, **kwargs)


class Described(KeepsEdits, forms.Form):
    notes = Text(label="What the players know", required=False, rows=2)
    dm_notes = Text(label="Notes for DMs only", required=False, rows=2)
    hidden = _tick("Hidden from the players")
    retired = _tick("Retired", "What is retired stays in the history, and can come back.")

    def __init__(self, data: Any, row: Settlement | Trainer, **initial: Any) -> None:
        current = {name: getattr(row, name) for name in self.base_fields if hasattr(row, name)}
        super().__init__(data, initial=current | initial)
        if not row.pk:
            del self.fields["retired"]


class SettlementForm(Described):
    widths = {"population": "half", "region": "half"}
    field_order = ("name", "population", "region")

    name = name_field(placeholder="Marrowgate")
    population = WholeNumber(min_value=0, max_value=MOST_POPULATION, help_text="It sets the size.")
    region = Line(max_length=limits.NAME, required=False)


class TrainerForm(Described):
    """A new trainer needs only a name, a skill and a rank. Every skill also has a field of its own."""

    name = name_field(placeholder="Old Quill")
    price_percent = WholeNumber(
        label="Price, as a share of the list price", min_value=0, max_value=MOST_PRICE_PERCENT
    )
    exceptional = _tick("Exceptional", "Teaches past the limit of the settlement, as a hermit might.")
    unwilling = _tick("Unwilling", "Takes no students for now. Trainings under way are paused.")

    def __init__(self, data: Any, trainer: Trainer, member: Member, skills: Sequence[Skill]) -> None:
        ranks = {f"rank_{each.skill_id}": each.rank for each in trainer.expertise.all()} if trainer.pk else {}
        super().__init__(data, trainer, place=trainer.place, **ranks)
        self.skills = [skill for skill in skills if not skill.retired or f"rank_{skill.pk}" in ranks]
        self.fields["price_percent"].widget.attrs["data-unit"] = "%"
        self.fields["place"] = PlaceField(member, nowhere="Travels with the party", label="Lives in")
        for skill in self.skills:
            self.fields[f"rank_{skill.pk}"] = _rank_field(
                [("", "None"), *RANKS], label=skill.name, required=False
            )
        if not trainer.pk:
            self.fields["skill"] = _skill_field(self.skills)
            self.fields["rank"] = _rank_field(
                widget=forms.RadioSelect,
                help_text="A trainer teaches up to one tier below their own rank.",
                error_messages={"required": "Choose a rank."},
            )

    def rank_fields(self, *, held: bool) -> list[forms.BoundField]:
        """Those of the skills that the trainer has, or of the rest."""
        bound = [self[f"rank_{skill.pk}"] for skill in self.skills]
        return [field for field in bound if bool(field.initial) == held]

    def take_ranks(self, changes: dict[str, Any]) -> dict[Skill, int | None]:
        """Remove the changes of rank from the cleaned data, and return them."""
        ranks = {
            skill: changes.pop(f"rank_{skill.pk}") for skill in self.skills if f"rank_{skill.pk}" in changes
        }
        if "skill" in changes:
            ranks[changes.pop("skill")] = changes.pop("rank")
        return ranks


class SuggestionsForm(forms.Form):
    """A row for each person. Sent back, it has the rows that the page had."""

    def __init__(self, data: Any, skills: Sequence[Skill], people: Sequence[Suggestion]) -> None:
        super().__init__(data)
        numbers = {skill.name: skill.pk for skill in skills}
        self.numbers = [
            row for row in range(MOST_SUGGESTED) if row < len(people) or f"name_{row}" in self.data
        ]
        for row in self.numbers:
            needed = not self.is_bound or f"keep_{row}" in self.data
            self.fields[f"keep_{row}"] = forms.BooleanField(label="Keep", required=False, initial=True)
            self.fields[f"name_{row}"] = Line(label="Name", max_length=limits.NAME, required=needed)
            self.fields[f"skill_{row}"] = _skill_field(skills, label="Skill", required=needed)
            self.fields[f"rank_{row}"] = _rank_field(label="Rank", required=needed)
        for row, person in enumerate(people):
            self.initial = {
                **self.initial,
                f"name_{row}": person.name,
                f"skill_{row}": numbers[person.skill],
                f"rank_{row}": person.rank.value,
            }
        self.fields["hidden"] = _tick("Hide them until the party finds them")

    @property
    def kept(self) -> list[tuple[str, Skill, int]]:
        data = self.cleaned_data
        return [
            (data[f"name_{row}"], data[f"skill_{row}"], data[f"rank_{row}"])
            for row in self.numbers
            if data[f"keep_{row}"]
        ]


class VisibilityForm(forms.Form):
    wanted = forms.ChoiceField(
        label="For every settlement at once",
        choices=[
            ("hide", "Hide all but those where the party has been or trained"),
            ("reveal", "Reveal them all to the players"),
        ],
        widget=forms.RadioSelect,
        error_messages={"required": "Choose one."},
    )

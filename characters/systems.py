"""Where the two systems meet the rest of the code."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, cast

from django.db.models import F, FilteredRelation, Q, QuerySet

from campaign.actions import Action
from campaign.models import Campaign, Skill, SystemName
from campaign.prepared import prepared
from characters.d10 import forms as d10_forms
from characters.d10 import starter as d10_starter
from characters.d10.sheet import D10Sheet
from characters.d20 import forms as d20_forms
from characters.d20 import refunds
from characters.d20 import starter as d20_starter
from characters.d20.sheet import D20Sheet
from characters.forms import EffectForm, SheetForm, SkillForm
from characters.models import Character, Effect, Proficiency
from characters.sheet import Sheet, StandingEffect


@dataclass(frozen=True)
class System:
    """A system's templates are in `templates/characters/<its name>/`."""

    sheet: type[Sheet]
    sheet_form: type[SheetForm]
    effect_form: type[EffectForm]
    skill_form: type[SkillForm]
    stock: Callable[[Campaign], None]
    # Given sheets before and after an edit of the campaign's lists, makes them legal again.
    follow_lists: Callable[[Action, Any, Any, str, refunds.Confirm], None] | None = None


SYSTEMS: dict[str, System] = {
    SystemName.D10: System(
        D10Sheet, d10_forms.D10SheetForm, d10_forms.D10EffectForm, d10_forms.D10SkillForm, d10_starter.stock
    ),
    SystemName.D20: System(
        D20Sheet,
        d20_forms.D20SheetForm,
        d20_forms.D20EffectForm,
        d20_forms.D20SkillForm,
        d20_starter.stock,
        refunds.follow_lists,
    ),
}


def system_of(campaign: Campaign) -> System:
    return SYSTEMS[campaign.system]


def skills_in_use(campaign: Campaign) -> list[Skill]:
    return _skills_of(campaign.pk)


@prepared
def _skills_of(campaign: int) -> QuerySet[Skill]:
    return Skill.objects.filter(campaign=campaign, retired=False)


@prepared
def _proficiencies_of(*characters: int) -> QuerySet[Proficiency]:
    return Proficiency.objects.filter(character__in=characters)


@prepared
def _effects_of(*characters: int) -> QuerySet[Any]:
    """Each effect once for every skill chosen for it, or once with none."""
    return Effect.objects.filter(character__in=characters).annotate(skill_id=F("skills"))


def _skills_with_proficiencies(
    campaign: Campaign, character: Character
) -> tuple[list[Skill], list[Proficiency]]:
    own = FilteredRelation("proficiencies", condition=Q(proficiencies__character=character.pk))
    skills = Skill.objects.filter(campaign=campaign.pk).annotate(own=own).select_related("own")  # type: ignore[misc]
    return [skill for skill in skills if not skill.retired], [
        skill.own for skill in skills if hasattr(skill, "own")
    ]


def load_sheets(
    campaign: Campaign, characters: Sequence[Character], skills: Sequence[Skill] | None = None
) -> list[Sheet]:
    """The same few queries for any number of characters. Name `skills` to list fewer than all."""
    kind = system_of(campaign).sheet
    proficiencies: Iterable[Proficiency]
    if skills is None and len(characters) == 1:
        skills, proficiencies = _skills_with_proficiencies(campaign, characters[0])
    else:
        skills = skills_in_use(campaign) if skills is None else skills
        proficiencies = _proficiencies_of(*(each.pk for each in characters))
    sheets = {character.pk: kind(campaign, character, skills) for character in characters}
    for standing in proficiencies:
        sheets[standing.character_id].proficiencies[standing.skill_id] = standing

    chosen: dict[Effect, set[int]] = {}
    for effect in _effects_of(*sheets):
        chosen.setdefault(effect, set()).update([effect.skill_id] if effect.skill_id else [])
    for each, skill_ids in chosen.items():
        sheets[each.character_id].effects.append(StandingEffect(each, frozenset(skill_ids)))

    kind.load_rest(list(sheets.values()))
    return list(sheets.values())


def load_sheet(campaign: Campaign, character: Character, skills: Sequence[Skill] | None = None) -> Sheet:
    return load_sheets(campaign, [character], skills)[0]


def load_d10_sheets(
    campaign: Campaign, characters: Sequence[Character], skills: Sequence[Skill] | None = None
) -> list[D10Sheet]:
    """For code that only d10 campaigns reach."""
    return cast("list[D10Sheet]", load_sheets(campaign, characters, skills))


def load_d10_sheet(campaign: Campaign, character: Character) -> D10Sheet:
    return load_d10_sheets(campaign, [character])[0]


def load_d20_sheet(campaign: Campaign, character: Character) -> D20Sheet:
    """For code that only d20 campaigns reach."""
    return cast("D20Sheet", load_sheet(campaign, character))

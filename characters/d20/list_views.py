"""The DM's lists of classes, races and specialties."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from campaign import limits
from campaign.access import TableRequest, at_table
from campaign.models import SystemName
from campaign.prompts import posted, prompt
from characters.d20.forms import ClassForm, ListItemForm, RaceForm, SpecialtyForm
from characters.forms import ConfirmedRetireForm
from characters.models import CharacterClass, Race, Specialty
from characters.services import lists


@dataclass(frozen=True)
class Kind:
    noun: str
    model: type[CharacterClass | Race | Specialty]
    form: type[ListItemForm]
    stays_when_retired: bool = True


KINDS = (
    Kind("class", CharacterClass, ClassForm),
    Kind("race", Race, RaceForm),
    Kind("specialty", Specialty, SpecialtyForm, stays_when_retired=False),
)


def _lists_url(request: TableRequest) -> str:
    return reverse("d20:lists", args=[request.campaign.pk])


def _item(request: TableRequest, kind: Kind, item_id: int) -> Any:
    return get_object_or_404(kind.model, campaign=request.campaign.pk, pk=item_id)


@at_table(dm=True, system=SystemName.D20)
def show(request: TableRequest) -> HttpResponse:
    campaign, order = request.campaign, ("retired", "folded_name")
    context = {
        "classes": campaign.classes.order_by(*order).prefetch_related("skills"),
        "races": campaign.races.order_by(*order).prefetch_related("skills"),
        "specialties": campaign.specialties.order_by(*order),
    }
    return render(request, "characters/d20/lists.html", context)


@at_table(dm=True, system=SystemName.D20)
def edit(request: TableRequest, kind: Kind, item_id: int | None = None) -> HttpResponse:
    item: Any = kind.model(campaign=request.campaign) if item_id is None else _item(request, kind, item_id)
    form = kind.form(posted(request), item)

    def perform(changes: dict[str, Any]) -> None:
        if not changes.keys() - {"name"}:
            lists.save_item(item, kind.noun, limits.CLASSES_RACES_OR_SPECIALTIES)
            return
        with lists.sheets_following(request.action, f"The DM changed the {kind.noun} {item}", form.confirm):
            lists.save_item(item, kind.noun, limits.CLASSES_RACES_OR_SPECIALTIES)
            if "skills" in changes:
                item.skills.set(changes["skills"])

    title = f"Edit the {kind.noun}" if item_id else f"New {kind.noun}"
    return prompt(request, form, perform, title=title, button="Save", back=_lists_url(request))


@at_table(dm=True, system=SystemName.D20)
def retire(request: TableRequest, kind: Kind, item_id: int) -> HttpResponse:
    item = _item(request, kind, item_id)
    form = ConfirmedRetireForm(posted(request), initial={"retired": item.retired})

    def perform(data: dict[str, Any]) -> None:
        item.retired = data["retired"]
        if not kind.stays_when_retired:
            with lists.sheets_following(request.action, form.reason(item), form.confirm):
                item.save(update_fields=["retired"])
            return
        if item.retired:
            holders = item.characters.order_by("folded_name").values_list("name", flat=True)
            form.confirm(f"Nobody will be able to choose this {kind.noun}. These keep it:", list(holders))
        item.save(update_fields=["retired"])

    return prompt(request, form, perform, title=item.name, button="Save", back=_lists_url(request))

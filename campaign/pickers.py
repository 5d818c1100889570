"""Choosing one settlement out of thousands."""

from typing import Any

from django import forms
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from campaign import limits
from campaign.engine.words import fold
from campaign.fields import row_number
from campaign.models import Member, Settlement

OFFERED_AT_ONCE = 40


def searched(text: str) -> str:
    """What was typed in a search box, as it is compared with folded names."""
    return fold(text[: limits.NAME].replace("\0", ""))


def places_to_pick(member: Member) -> QuerySet[Settlement]:
    return Settlement.objects.known_to(member).filter(retired=False)


def offered(member: Member, search: str = "") -> tuple[list[Settlement], bool]:
    """The first places that match, and whether there are more."""
    places = places_to_pick(member).only("name", "population", "region", "hidden")
    if wanted := searched(search):
        places = places.filter(folded_name__contains=wanted)
    found = list(places.order_by("folded_name")[: OFFERED_AT_ONCE + 1])
    return found[:OFFERED_AT_ONCE], len(found) > OFFERED_AT_ONCE


class PlaceSelect(forms.Widget):
    """A short list, with a search box once the world outgrows it."""

    member: Member
    nowhere: str

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        places, more = offered(self.member)
        chosen = value if isinstance(value, Settlement) else None
        if not chosen and (number := row_number(value)):
            chosen = Settlement.objects.known_to(self.member).filter(pk=number).first()
        if chosen and chosen not in places:
            places.insert(0, chosen)
        context = {
            "name": name,
            "attrs": self.build_attrs(self.attrs, attrs),
            "campaign_id": self.member.campaign_id,
            "places": places,
            "more": more,
            "chosen": chosen,
            "nowhere": self.nowhere,
        }
        return mark_safe(render_to_string("campaign/place_picker.html", context))


class PlaceField(forms.ModelChoiceField):  # type: ignore[type-arg]
    """`nowhere` names the empty choice, such as "Camp". Without it a place is required."""

    def __init__(self, member: Member, *, nowhere: str = "", **kwargs: Any) -> None:
        widget = PlaceSelect()
        widget.member, widget.nowhere = member, nowhere
        # Retired places are not offered, but someone who is in one may stay there.
        super().__init__(Settlement.objects.known_to(member), widget=widget, required=not nowhere, **kwargs)

    def prepare_value(self, value: Any) -> Any:
        return value

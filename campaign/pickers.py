"""Choosing one settlement, or another row, out of thousands."""

from dataclasses import dataclass
from typing import Any, Generic
from urllib.parse import urlencode

from django import forms
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from campaign import limits
from campaign.engine.words import fold
from campaign.fields import row_number
from campaign.models import Member, Settlement
from campaign.paging import Row

OFFERED_AT_ONCE = 40


def searched(text: str) -> str:
    """What was typed in a search box, as it is compared with folded names."""
    return fold(text[: limits.NAME].replace("\0", ""))


def places_to_pick(member: Member) -> QuerySet[Settlement]:
    return Settlement.objects.known_to(member).filter(retired=False)


@dataclass(frozen=True)
class Offer(Generic[Row]):
    """Some of a picker's options. `address` searches them all, and `more` lists the next, if any are left."""

    rows: list[Row]
    continues: bool
    address: str
    more: str

    @classmethod
    def of(cls, matches: QuerySet[Row], address: str, search: str, skip: int) -> "Offer[Row]":
        end = skip + OFFERED_AT_ONCE
        found = list(matches[skip : end + 1])
        more = f"{address}&{urlencode({'search': search, 'skip': end})}"
        return cls(found[:OFFERED_AT_ONCE], skip > 0, address, more if len(found) > OFFERED_AT_ONCE else "")

    @property
    def best_match(self) -> Row | None:
        """Listing more must leave the choice alone."""
        return self.rows[0] if self.rows and not self.continues else None


def offered(member: Member, nowhere: str, search: str = "", skip: int = 0) -> Offer[Settlement]:
    places = places_to_pick(member).only("name", "population", "region", "hidden")
    if wanted := searched(search):
        places = places.filter(folded_name__contains=wanted)
    address = reverse("campaign:places", args=[member.campaign_id], query={"nowhere": nowhere})
    return Offer.of(places.order_by("folded_name", "id"), address, search, skip)


class PlaceSelect(forms.Widget):
    """A short list, with a search box once the world outgrows it."""

    member: Member
    nowhere: str

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        offer = offered(self.member, self.nowhere)
        chosen = value if isinstance(value, Settlement) else None
        if not chosen and (number := row_number(value)):
            chosen = Settlement.objects.known_to(self.member).filter(pk=number).first()
        if chosen and chosen not in offer.rows:
            offer.rows.insert(0, chosen)
        context = {
            "name": name,
            "attrs": self.build_attrs(self.attrs, attrs),
            "offer": offer,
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

"""What the DM does to the whole party at once."""

from typing import Any

from django.http import HttpResponse

from campaign.access import TableRequest, at_table, number_in_query
from campaign.engine.money import gp
from campaign.engine.words import listed
from campaign.models import SystemName
from campaign.pickers import places_to_pick
from campaign.prompts import posted, prompt
from characters import ledger
from characters.forms import AwardForm, LevelUpForm, PartyForm, destination_field
from characters.services import levels, purse
from characters.systems import load_sheets


def _names(data: dict[str, Any]) -> str:
    return listed([character.name for character in data["characters"]])


@at_table(dm=True)
def award(request: TableRequest) -> HttpResponse:
    def perform(data: dict[str, Any]) -> str:
        gains = data["direction"] == "gain"
        amount = data["amount"] if gains else -data["amount"]
        purse.award(request.action, list(data["characters"]), amount, data["reason"], split=data["split"])
        how = "between them" if data["split"] else "each"
        return f"{_names(data)} {'got' if gains else 'paid'} {gp(data['amount'])} {how}."

    form, back = AwardForm(posted(request), request.campaign), request.campaign.get_absolute_url()
    return prompt(request, form, perform, title="Gold for the party", button="Pay", back=back)


@at_table(dm=True)
def level_up(request: TableRequest) -> HttpResponse:
    def perform(data: dict[str, Any]) -> str:
        sheets = load_sheets(request.campaign, list(data["characters"]))
        levels.level_up(request.action, sheets, data["levels"], data["reason"])
        return f"{_names(data)} levelled up."

    form, back = LevelUpForm(posted(request), request.campaign), request.campaign.get_absolute_url()
    return prompt(request, form, perform, title="Level up", button="Level up", back=back)


@at_table(dm=True, system=SystemName.D10)
def move(request: TableRequest) -> HttpResponse:
    def perform(data: dict[str, Any]) -> str:
        event = request.action.event("move")
        for character in data["characters"]:
            ledger.move(event, character, data["place"])
        return f"{_names(data)} moved to {data['place'] or 'camp'}."

    form = PartyForm(posted(request), request.campaign)
    suggested = places_to_pick(request.member).filter(pk=number_in_query(request, "place") or 0).first()
    form.fields["place"] = destination_field(request.member, suggested)
    form.order_fields(["place"])
    return prompt(
        request,
        form,
        perform,
        title="Move the party",
        button="Move",
        back=request.campaign.get_absolute_url(),
    )

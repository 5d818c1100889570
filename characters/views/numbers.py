"""A sheet's gold, level and place."""

from typing import Any

from django.http import HttpResponse

from campaign.access import TableRequest, at_table
from campaign.engine.errors import Refused
from campaign.engine.money import gp
from campaign.models import SystemName
from campaign.prompts import posted, prompt
from characters import access, ledger
from characters.forms import GoldForm, LevelForm, MoveForm
from characters.services import levels, purse
from characters.systems import load_sheet


@at_table()
def gold(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.character_to_edit(request, character_id)
    intro = f"{character.name} has {gp(character.gold)}."

    def perform(data: dict[str, Any]) -> str:
        if data["direction"] != "give":
            amount = data["amount"] if data["direction"] == "gain" else -data["amount"]
            purse.adjust(request.action, character, amount, data["reason"])
        elif data["to"]:
            purse.give(request.action, character, data["to"], data["amount"], data["reason"])
        else:
            raise Refused("Choose who gets it.", "to")
        return f"{character.name} now has {gp(character.gold)}."

    form, back = GoldForm(posted(request), character, request.member), character.get_absolute_url()
    return prompt(request, form, perform, title="Gold", intro=intro, button="Record", back=back)


@at_table(dm=True)
def level(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.character_to_edit(request, character_id)
    form = LevelForm(posted(request), initial={"level": character.level})

    def perform(data: dict[str, Any]) -> str:
        sheet = load_sheet(request.campaign, character)
        form.confirm(f"Going to level {data['level']} takes back:", sheet.lost_at(data["level"]))
        levels.set_level(request.action, sheet, data["level"], data["reason"])
        return f"{character.name} is level {character.level}."

    back = character.get_absolute_url()
    return prompt(
        request, form, perform, title=f"{character.name}’s level", button="Set the level", back=back
    )


@at_table(dm=True, system=SystemName.D10)
def move(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.character_to_edit(request, character_id, "place")
    return prompt(
        request,
        MoveForm(posted(request), request.member, character.place),
        lambda data: ledger.move(request.action.event("move"), character, data["place"]),
        title=f"Move {character.name}",
        button="Move",
        back=character.get_absolute_url(),
    )

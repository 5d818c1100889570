from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from campaign.access import TableRequest, at_table
from campaign.models import SystemName
from campaign.prompts import posted, prompt
from tenday.rules import examples, facts, house


@at_table()
def rules(request: TableRequest) -> HttpResponse:
    campaign = request.campaign
    return render(request, f"rules/{campaign.system}/page.html", facts.of(campaign))


@at_table(dm=True, system=SystemName.D10)
def house_rules(request: TableRequest) -> HttpResponse:
    campaign = request.campaign
    form = house.HouseRulesForm(posted(request), campaign)
    if not form.is_bound:
        context = {"form": form, "settings": house.SETTINGS, "examples": examples.of_house_rules(campaign)}
        return render(request, "rules/house.html", context)

    def perform(changes: dict[str, Any]) -> str:
        house.change(request.action, changes)
        return "House rules saved."

    return prompt(request, form, perform, title="House rules", button="Save", back=request.path)

"""What a player does: ask, withdraw, reorder, and spend banked days."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaign import access as campaign_access
from campaign.access import TableRequest, number_in_query
from campaign.engine import Tier, teaching
from campaign.engine.money import gp
from campaign.engine.words import count
from campaign.pickers import places_to_pick
from campaign.prompts import posted, prompt
from characters.access import character_to_edit
from training import access
from training.access import for_members
from training.forms.requests import RequestForm, SpendForm
from training.models import Training
from training.rates import rates_of
from training.services import changes, days, requests


def overview_url(request: TableRequest) -> str:
    return reverse("training:overview", args=[request.campaign.pk])


@for_members
def ask(
    request: TableRequest, character_id: int, skill_id: int, trainer_id: int | None = None
) -> HttpResponse:
    sheet, skill = access.sheet_to_edit(request, character_id), campaign_access.skill(request, skill_id)
    trainer = None if trainer_id is None else access.trainer(request, trainer_id)
    tier = Tier(min(sheet.tier(skill) + 1, Tier.LEGENDARY))
    form, price = RequestForm(posted(request)), rates_of(request.campaign)[tier].price
    if trainer:
        price = teaching.asking_price(price, trainer.price_percent)
    else:
        wanted = number_in_query(request, "place") or sheet.character.place_id or 0
        form.ask_where(request.member, places_to_pick(request.member).filter(pk=wanted).first())

    def perform(data: dict[str, Any]) -> str:
        offer = requests.Offer(data["offer"] or Training.Offer.GOLD, data["offered_gold"], data["note"])
        training = requests.ask(request.action, sheet, skill, trainer or data["place"], offer)
        return f"{sheet.character.name} asked for {training}. Nothing is paid until the DM approves."

    teacher = f"With {trainer.name}, {trainer.whereabouts}. " if trainer else ""
    cost = (
        "The DM names the price" if price is None else f"The {'' if trainer else 'list '}price is {gp(price)}"
    )
    return prompt(
        request,
        form,
        perform,
        title=f"Ask for {skill.name} to {tier.label}",
        intro=f"{teacher}{cost}, paid when the DM approves. Days count only while the trainer is at hand.",
        button="Ask",
        premise=(tier.value, price),
        back=reverse("training:skill", args=[request.campaign.pk, character_id, skill_id]),
    )


@for_members
def withdraw(request: TableRequest, training_id: int) -> HttpResponse:
    training = access.training_to_edit(request, training_id)
    return prompt(
        request,
        forms.Form(posted(request)),
        lambda _: requests.withdraw(training),
        title=f"Withdraw the request for {training}",
        button="Withdraw",
        back=overview_url(request),
    )


@for_members
def move_up(request: TableRequest, training_id: int) -> HttpResponse:
    training = access.training_to_edit(request, training_id)
    return prompt(
        request,
        forms.Form(posted(request)),
        lambda _: changes.move_up(training),
        title=f"Move {training} up",
        intro="Each day goes to the first training in the list whose trainer is at hand.",
        button="Move up",
        back=overview_url(request),
    )


@for_members
def spend(request: TableRequest, character_id: int, bank_id: int) -> HttpResponse:
    character = character_to_edit(request, character_id)
    bank = get_object_or_404(character.banks.select_related("place"), pk=bank_id)
    verb = "Spend" if character.owner_id == request.member.pk else "Spend or clear"
    return prompt(
        request,
        SpendForm(posted(request), bank),
        lambda data: days.spend(request.action, character, bank.place, **data),
        title=f"{verb} banked days",
        intro=f"{character.name} has {count(bank.days, 'day')} banked in {bank.place or 'camp'}.",
        button="Spend the days",
        back=overview_url(request),
    )

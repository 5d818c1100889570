"""What the DM decides about one training."""

from dataclasses import fields
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render

from campaign import access as campaign_access
from campaign.access import TableRequest
from campaign.engine import Refused, Tier, teaching
from campaign.engine.money import gp
from campaign.engine.words import count
from campaign.prompts import posted, prompt
from characters.d10.sheet import D10Sheet
from training import access, finding, progress, reports, reviews
from training.access import for_dms, previews_for_dms
from training.forms import terms as forms
from training.models import Trainer, Training
from training.rates import rates_of
from training.reviews import Review
from training.services import approval, changes, requests, world
from training.views.requests import overview_url


def _review(request: TableRequest, sheet: D10Sheet, training: Training) -> Review | None:
    """None once the request no longer waits."""
    this = [each for each in progress.load([sheet]) if each.training == training]
    return next(iter(reviews.load(request.campaign, this, [])), None)


def _terms(data: dict[str, Any]) -> approval.Terms:
    return approval.Terms(
        **{term.name: data[term.name] for term in fields(approval.Terms) if term.name in data}
    )


def _suggested_terms(review: Review) -> dict[str, Any]:
    training = review.training
    terms = {"trainer": review.trainer, "price": review.price, "new_trainer": review.invented_name}
    if training.offer != Training.Offer.GOLD:
        terms[training.offer] = training.note
    return terms


def _new_trainer(request: TableRequest, training: Training, name: str) -> Trainer:
    if not name:
        raise Refused("Name the new trainer, or choose one from the list.", "new_trainer")
    return world.add_trainer(
        request.action, name, training.place, {training.skill: teaching.least_rank(training.tier)}
    )


@for_dms
def approve(request: TableRequest, training_id: int) -> HttpResponse:
    training = access.training_to_edit(request, training_id)
    character, sheet = training.character, access.sheet_of(request, training.character)
    review = _review(request, sheet, training)
    rate = review.rate if review else rates_of(request.campaign)[training.tier]
    suggested = _suggested_terms(review) if review else {}

    def perform(data: dict[str, Any]) -> str:
        approval.require_waiting(sheet, training)
        data["trainer"] = data["trainer"] or _new_trainer(request, training, data["new_trainer"])
        event = approval.approve(
            request.action, sheet, training, _terms(data), spend_banked=data["spend_banked"]
        )
        return f"{character.name} paid {gp(training.price)} to train {training}.{reports.headline(event)}"

    return prompt(
        request,
        forms.ApprovalForm(posted(request), request.campaign, training, rate, **suggested),
        perform,
        title=f"{training} for {character.name}",
        intro=f"{character.name} has {gp(character.gold)}. The price is charged at once.",
        button="Approve",
        premise=request.campaign.training_check,
        back=request.campaign.get_absolute_url(),
    )


@previews_for_dms
def approve_preview(request: TableRequest, training_id: int) -> HttpResponse:
    """The checks and the button of a waiting request, as its price is typed."""
    training = access.training_to_edit(request, training_id)
    review = _review(request, access.sheet_of(request, training.character), training)
    if not review:
        return HttpResponse(status=204)
    form = forms.PriceForm(request.POST)
    price = form.cleaned_data["price"] if form.is_valid() else None
    return render(request, "training/approve_preview.html", {"review": review, "price": price})


@for_dms
def decline(request: TableRequest, training_id: int) -> HttpResponse:
    training = access.training_to_edit(request, training_id)
    return prompt(
        request,
        forms.DeclineForm(posted(request)),
        lambda data: requests.decline(request.action, training, data["reason"]),
        title=f"Decline {training} for {training.character.name}",
        button="Decline",
        back=request.campaign.get_absolute_url(),
    )


@for_dms
def cancel(request: TableRequest, training_id: int) -> HttpResponse:
    training = access.training_to_edit(request, training_id)

    def perform(data: dict[str, Any]) -> str:
        changes.cancel(request.action, training, **data)
        return f"The training of {training} is cancelled."

    lost = f" The {count(training.days, 'day')} done will be lost." if training.days else ""
    return prompt(
        request,
        forms.CancelForm(posted(request), initial={"refund": training.price}),
        perform,
        title=f"Cancel {training}",
        intro=f"{training.character.name} paid {gp(training.price)}.{lost}",
        button="Cancel the training",
        danger=True,
        back=overview_url(request),
    )


@for_dms
def transfer(request: TableRequest, training_id: int) -> HttpResponse:
    training = access.training_to_edit(request, training_id)

    def perform(data: dict[str, Any]) -> str:
        event = changes.transfer(
            request.action, access.sheet_of(request, training.character), training, **data
        )
        return f"{training.trainer} takes over.{reports.headline(event)}"

    return prompt(
        request,
        forms.TransferForm(posted(request), training),
        perform,
        title=f"Transfer {training}",
        intro=f"{training.character.name} keeps the days done and the price paid.",
        button="Transfer",
        back=overview_url(request),
    )


@for_dms
def quest(request: TableRequest, training_id: int) -> HttpResponse:
    training = access.training_to_edit(request, training_id)
    return prompt(
        request,
        forms.QuestForm(posted(request), initial={"done": training.quest_done}),
        lambda data: changes.tick_quest(request.action, training, **data),
        title=f"The quest for {training}",
        intro=training.quest,
        button="Save",
        back=overview_url(request),
    )


@for_dms
def enter(request: TableRequest, character_id: int, skill_id: int) -> HttpResponse:
    sheet, skill = access.sheet_to_edit(request, character_id), campaign_access.skill(request, skill_id)
    draft = Training(character=sheet.character, skill=skill, tier=min(sheet.tier(skill) + 1, Tier.LEGENDARY))
    rate = rates_of(request.campaign)[draft.tier]

    def perform(data: dict[str, Any]) -> str:
        training = approval.enter(request.action, sheet, skill, _terms(data), data["days_done"])
        return f"{sheet.character.name} is training {training}."

    return prompt(
        request,
        forms.EntryForm(posted(request), request.campaign, draft, rate, price=rate.price),
        perform,
        title=f"Enter {draft} for {sheet.character.name}",
        intro="For a training that was paid for before the group moved in. No gold is charged.",
        button="Enter the training",
        back=overview_url(request),
    )


@for_dms
def trainer_options(request: TableRequest, skill_id: int, tier: int) -> HttpResponse:
    """A trainer picker's options, as its search box is typed in or more are asked for."""
    skill = campaign_access.skill(request, skill_id)
    if tier not in finding.TAUGHT_TIERS:
        raise Http404
    near, skip = (campaign_access.number_in_query(request, name) for name in ("near", "skip"))
    nobody = request.GET.get("nobody", "")
    offer = forms.offered_trainers(skill, tier, near, nobody, request.GET.get("search", ""), skip or 0)
    context = {"offer": offer, "chosen": offer.best_match and offer.best_match.trainer_id, "nobody": nobody}
    return render(request, "training/trainer_options.html", context)

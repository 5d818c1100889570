"""One entry of the log, and what can be done to it."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpResponse
from django.urls import reverse

from campaign.access import TableRequest, at_table
from campaign.actions import Action
from campaign.engine import Degree
from campaign.engine.pool import REROLL_DICE
from campaign.prompts import Done, posted, prompt, show
from rolls import access, calls, rolling, rulings, shown
from rolls.forms.calls import DcForm, MixedForm, VoidForm
from rolls.forms.panel import RerollForm
from rolls.models import Audience, Entry, Kind
from rolls.outlook import call_odds


@at_table()
def detail(request: TableRequest, entry_id: int) -> HttpResponse:
    entry, member = access.entry_to_see(request, entry_id), request.member
    whole = entry.call if entry.call and (member.is_dm or entry.call.audience == Audience.EVERYONE) else None
    by_tier = rulings.passed_by_tier(entry) if member.is_dm else None
    may_rule = member.is_dm and not entry.void_reason and entry.kind not in (Kind.TRAINING, Kind.NOTICE)
    context = {
        "entry": shown.show_all([entry], member)[0],
        "whole": whole and shown.show_all([whole], member)[0],
        "odds": call_odds(request.campaign, entry, member) if entry.is_call else "",
        "back": reverse("rolls:log", args=[request.campaign.pk]),
        "may": {
            "reroll": not rolling.reroll_obstacle(entry, member)
            and access.runs(request, entry)
            and rolling.is_latest(entry),
            "answer": entry.waiting and access.runs(request, entry),
            "leave_out": member.is_dm and whole and calls.may_leave_out(whole, entry),
            "reveal": member.is_dm and rulings.is_secret(entry),
            "set_dc": may_rule and rulings.takes_a_dc(entry),
            "demand": by_tier,
            "critical": by_tier and by_tier.may_rule_critical and entry.degree == Degree.SUCCESS,
            "void": may_rule and not entry.waiting,
        },
    }
    return show(request, "rolls/entry.html", context)


def _act(
    request: TableRequest,
    entry: Entry,
    service: Callable[..., None],
    title: str,
    button: str,
    *,
    form: forms.Form | None = None,
    intro: str = "",
    then_show: bool = False,
) -> HttpResponse:
    address = entry.get_absolute_url()

    def perform(data: dict[str, Any]) -> Done:
        service(request.action, entry, **data)
        return Done(url=address, in_dialog=True) if then_show else Done()

    form = form or forms.Form(posted(request))
    back = reverse("rolls:log", args=[request.campaign.pk])
    return prompt(request, form, perform, title=title, button=button, intro=intro, back=back)


@at_table()
def reroll(request: TableRequest, entry_id: int) -> HttpResponse:
    entry = access.own_entry(request, entry_id)
    intro = f"The dice already rolled stay. {REROLL_DICE} more join them, and bonuses are placed again."
    form = RerollForm(posted(request), entry.character)
    return _act(
        request,
        entry,
        rolling.reroll,
        "Reroll",
        f"Add {REROLL_DICE} dice",
        form=form,
        intro=intro,
        then_show=True,
    )


@at_table(dm=True)
def set_dc(request: TableRequest, entry_id: int) -> HttpResponse:
    entry = access.entry_to_see(request, entry_id)
    form = DcForm(posted(request), request.campaign, entry)
    return _act(request, entry, rulings.set_dc, "Set the DC", "Set the DC", form=form)


@at_table(dm=True)
def void(request: TableRequest, entry_id: int) -> HttpResponse:
    entry = access.entry_to_see(request, entry_id)
    intro = "It stays in the log, struck out, and any point spent on it comes back."
    if entry.call_id:
        intro += " The check is asked for again."
    form = VoidForm(posted(request))
    return _act(request, entry, rulings.void, "Void this roll", "Void it", form=form, intro=intro)


@at_table(dm=True)
def mixed(request: TableRequest, entry_id: int) -> HttpResponse:
    entry = access.entry_to_see(request, entry_id)
    return _act(
        request, entry, calls.rule_mixed, "A mixed outcome", "Rule it so", form=MixedForm(posted(request))
    )


@at_table(dm=True)
def one_tap(
    request: TableRequest, entry_id: int, service: Callable[[Action, Entry], None], words: str
) -> HttpResponse:
    """A ruling that needs nothing said."""
    return _act(request, access.entry_to_see(request, entry_id), service, words, words)

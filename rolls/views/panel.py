"""The roll panel: for a skill on a sheet, for a check with no sheet, and for the answer to a call."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import trigger_client_event

from campaign import access as campaign_access
from campaign.access import TableRequest, at_table, number_in_query
from campaign.engine import Refused
from campaign.prompts import Done, answer, carry_out, posted, prompt, show
from characters.access import character_to_edit
from rolls import access, rolling, shown
from rolls.forms.panel import PanelForm, PlainDiceForm
from rolls.models import Entry, Kind
from rolls.outlook import outlook
from rolls.planning import Attempt


def _attempt(request: TableRequest, character_id: int | None = None, entry_id: int | None = None) -> Attempt:
    if entry_id is not None:
        return Attempt.answering(request.campaign, access.own_part(request, entry_id))
    if character_id is None:
        return Attempt(request.campaign)
    character = character_to_edit(request, character_id)
    skill = campaign_access.skill(request, number_in_query(request, "skill") or 0, in_use=True)
    return Attempt.of(request.campaign, character, skill)


def _context(request: TableRequest, form: PanelForm, *, preview: bool = True) -> dict[str, Any]:
    """`place` tells the sheet's own panel from one in the dialog, since both can be open."""
    on_sheet = request.POST.get("place", request.htmx.target) == "panel"
    address = request.path.removesuffix("odds/")
    query = f"?skill={form.attempt.skill.pk}" if form.attempt.skill and not form.attempt.part else ""
    context = {
        "form": form,
        "attempt": form.attempt,
        "place": "panel" if on_sheet else "box",
        "roll_url": address + query,
        "odds_url": f"{address}odds/{query}",
        "outlook": None,
        "refusal": "",
        "note": "",
        "called": lambda: _called_for(request, form.attempt),
    }
    if preview and not form.errors:
        try:
            wish = form.wish()
            context |= {"outlook": outlook(form.attempt, wish, request.member), "note": wish.note}
        except Refused as refusal:
            context["refusal"] = str(refusal)
    return context


def _called_for(request: TableRequest, attempt: Attempt) -> int | None:
    """The part of a call that waits for this very skill, which a roll from the sheet would not answer."""
    if attempt.part or not (attempt.character and request.campaign.awaits_rolls):
        return None
    parts = attempt.character.entries.filter(waiting=True, skill=attempt.skill)
    return parts.values_list("pk", flat=True).first()


@at_table()
def panel(request: TableRequest, **ids: int) -> HttpResponse:
    form = PanelForm(posted(request), _attempt(request, **ids), request.member)
    part = form.attempt.part
    if form.is_bound:
        return _roll(request, form)
    if part and not part.waiting:
        return redirect(part)
    context = _context(request, form)
    if context["place"] == "panel":
        return render(request, "rolls/panel.html", context)
    return show(request, "rolls/panel_page.html", context)


@at_table(locks=False, even_archived=True)
def odds(request: TableRequest, **ids: int) -> HttpResponse:
    form = PanelForm(posted(request), _attempt(request, **ids), request.member)
    if (part := form.attempt.part) and not part.waiting:  # Someone else has rolled it meanwhile.
        return answer(request, Done(url=part.get_absolute_url(), in_dialog=True), "")
    context = _context(request, form)
    if request.htmx:
        return render(request, "rolls/panel_preview.html", context)
    return show(request, "rolls/panel_page.html", context)


def _roll(request: TableRequest, form: PanelForm) -> HttpResponse:
    made: list[Entry] = []
    part = form.attempt.part
    done = carry_out(
        request,
        form,
        lambda _: made.append(rolling.roll(request.action, form.attempt, form.wish())),
        log_only=True,
    )
    if not done:
        if request.htmx and "place" in request.POST:
            return render(request, "rolls/panel_errors.html", _context(request, form, preview=False))
        return show(request, "rolls/panel_page.html", _context(request, form))
    entry = made[0] if made else part or _latest_own(request, form.attempt)
    if part or not request.htmx:
        return answer(request, Done(done.message, entry.get_absolute_url(), in_dialog=True), "")
    context = _context(request, form, preview=False) | _result_context(request, entry)
    return trigger_client_event(
        render(request, "rolls/panel_rolled.html", context), "tenday:rolled", after="swap"
    )


def _latest_own(request: TableRequest, attempt: Attempt) -> Entry:
    """What a resent form rolled the first time."""
    own = Entry.objects.filter(roller=request.member, kind=Kind.CHECK, call=None)
    return own.filter(character=attempt.character, skill=attempt.skill).latest("id")


def _result_context(request: TableRequest, entry: Entry) -> dict[str, Any]:
    may_reroll = not rolling.reroll_obstacle(entry, request.member)
    return {"entry": shown.show(entry, request.member), "may_reroll": may_reroll}


@at_table()
def result(request: TableRequest, entry_id: int) -> HttpResponse:
    """The panel's result again, after a reroll or a ruling."""
    return render(
        request, "rolls/panel_result.html", _result_context(request, access.own_entry(request, entry_id))
    )


@at_table()
def plain_dice(request: TableRequest) -> HttpResponse:
    def perform(data: dict[str, Any]) -> Done:
        return Done(url=rolling.roll_plain(request.action, **data).get_absolute_url(), in_dialog=True)

    form, back = PlainDiceForm(posted(request), request.member), request.campaign.get_absolute_url()
    return prompt(request, form, perform, title="Roll plain dice", button="Roll", back=back, log_only=True)

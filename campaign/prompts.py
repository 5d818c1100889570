"""How every form is shown, carried out once, and answered.

A form has an address of its own, where it works as a plain page. With htmx the same form opens in a dialog,
and a form that sits in a page sends its errors there too, with what was typed.
"""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.db import IntegrityError, transaction
from django.forms import BaseForm
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django_htmx.http import HttpResponseClientRedirect, reswap, retarget, trigger_client_event

from campaign import live
from campaign.access import UserRequest
from campaign.editing import Unconfirmed
from campaign.engine.errors import Refused
from campaign.models import Receipt

RECEIPTS_KEPT = timedelta(days=90)
PAGE_FORM = "page-form"


@dataclass(frozen=True)
class Done:
    message: str = ""
    url: str = ""  # where to go next; blank stays on the page
    in_dialog: bool = False  # show `url` over the page instead of going there


Perform = Callable[[dict[str, Any]], Done | str | None]


class _Resent(Exception):
    pass


def posted(request: UserRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def prompt(
    request: UserRequest,
    form: BaseForm,
    perform: Perform,
    *,
    title: str,
    button: str,
    back: str,
    intro: str = "",
    danger: bool = False,
    template: str = "prompt.html",
    context: Mapping[str, Any] | None = None,
    log_only: bool = False,
    premise: object = "",
) -> HttpResponse:
    """Show the form, or carry it out. `perform` gets the cleaned data, and may return words for the user.

    `premise` is what the form's words take for granted. If that has changed, the form is shown again.
    """
    if request.POST.get("premise", str(premise)) != str(premise):
        form.add_error(None, "Something has changed since you opened this. Read it again before you send it.")
    if request.method == "POST" and (done := carry_out(request, form, perform, log_only=log_only)):
        return answer(request, done, back)
    words = {"title": title, "button": button, "back": back, "intro": intro, "danger": danger}
    return show(request, template, {"form": form, "premise": premise, **words, **(context or {})})


def show(request: UserRequest, template: str, context: Mapping[str, Any]) -> HttpResponse:
    """Draw a template that extends prompt.html or dialog.html: in the dialog if htmx asks, or as a page."""
    in_dialog = _over_a_page(request)
    response = render(request, template, {"in_dialog": in_dialog, **context})
    return reswap(retarget(response, "#dialog"), "innerHTML") if in_dialog else response


def _over_a_page(request: UserRequest) -> bool:
    return bool(request.htmx) and request.htmx.trigger != PAGE_FORM


def carry_out(
    request: UserRequest, form: BaseForm, perform: Perform, *, log_only: bool = False
) -> Done | None:
    """Run a valid form's service at most once. A refusal undoes its writes and lands on the form.

    `log_only` spares the open pages a redraw, unless the service itself asks for one.
    """
    key = _receipt_key(request)
    if not form.is_valid():
        # The first sending may be the very reason why the second is no longer valid.
        return _done_before(key)
    action = getattr(request, "action", None)
    try:
        with transaction.atomic():
            _file_receipt(key)
            if action and not log_only:
                action.redraw_pages()
            result = perform(form.cleaned_data)
            done = result if isinstance(result, Done) else Done(result or "")
            if key and done.url:
                Receipt.objects.filter(key=key).update(led_to=done.url)
    except _Resent:
        return _done_before(key)
    except Unconfirmed:
        return None
    except Refused as refusal:
        form.add_error(refusal.field if refusal.field in form.fields else None, str(refusal))
        return None
    if action:
        live.announce(action.campaign.pk)
    return done


def answer(request: UserRequest, done: Done, back: str) -> HttpResponse:
    if _over_a_page(request) and (done.in_dialog or not done.url):
        detail = {"message": done.message, "open": done.url}
        return trigger_client_event(HttpResponse(status=204), "tenday:done", detail)
    if done.message:
        messages.success(request, done.message)
    url = done.url or back
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


def _receipt_key(request: UserRequest) -> str:
    """The content counts too: after Back, an old key with a new amount is a new wish."""
    if not request.POST.get("once"):
        return ""
    content = sorted(
        (name, values)
        for name, values in request.POST.lists()
        if name != "csrfmiddlewaretoken" and "password" not in name
    )
    return hashlib.sha256(repr((request.user.pk, request.path, content)).encode()).hexdigest()


def _file_receipt(key: str) -> None:
    if not key:
        return
    try:
        Receipt.objects.create(key=key)
    except IntegrityError:
        raise _Resent from None
    if key.startswith("00"):  # One in 256 sweeps up, so that no scheduler is needed.
        Receipt.objects.filter(at__lt=timezone.now() - RECEIPTS_KEPT).delete()


def _done_before(key: str) -> Done | None:
    receipt = Receipt.objects.filter(key=key).first() if key else None
    return Done("That was already done.", receipt.led_to) if receipt else None

"""The host's page. Being a host gives no seat in any campaign."""

from functools import wraps
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from campaign.access import UserRequest, View, signed_in
from campaign.accounts import host, links, policy, resets
from campaign.accounts.forms import PolicyForm, SwitchForm
from campaign.engine.words import fold
from campaign.models import User
from campaign.models.people import LONGEST_USERNAME
from campaign.prompts import Done, posted, prompt, show

ACCOUNTS_PER_PAGE = 25


def host_only(view: View) -> View:
    @wraps(view)
    def guarded(request: UserRequest, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_host:
            raise PermissionDenied("Only a host of this server can do that.")
        return view(request, **kwargs)

    return signed_in(guarded)


@host_only
def overview(request: UserRequest) -> HttpResponse:
    search = request.GET.get("q", "").replace("\0", "")[:LONGEST_USERNAME]
    accounts = User.objects.filter(folded_username__contains=fold(search))
    pages = Paginator(accounts.order_by("folded_username"), ACCOUNTS_PER_PAGE)
    context = {"policy": policy.current(), "search": search, "page": pages.get_page(request.GET.get("page"))}
    return render(request, "accounts/host.html", context)


@host_only
def edit_policy(request: UserRequest) -> HttpResponse:
    def perform(changes: dict[str, Any]) -> str:
        rules = policy.locked()
        for name, value in changes.items():
            setattr(rules, name, value)
        rules.save()
        return "Saved."

    form = PolicyForm(posted(request), initial=forms.model_to_dict(policy.current()))
    return prompt(request, form, perform, title="Who may do what", button="Save", back=reverse("host"))


@host_only
def reset_link(request: UserRequest, user_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=user_id)
    context = {"title": f"Reset link for {person}", "back": reverse("host"), "person": person}
    link = links.to_share(request, resets.path_for(person))
    return show(request, "accounts/reset_link.html", context | {"link": link, "terms": resets.TERMS})


@host_only
def set_host(request: UserRequest, user_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=user_id)

    def perform(data: dict[str, Any]) -> Done:
        host.set_host(person, data["on"])
        steps_down = person == request.user and not data["on"]
        message = f"{person} is {'now' if data['on'] else 'no longer'} a host."
        return Done(message, reverse("account") if steps_down else "")

    return prompt(
        request,
        SwitchForm(posted(request), initial={"on": not person.is_host}),
        perform,
        title=f"End {person}’s time as a host" if person.is_host else f"Make {person} a host",
        intro="A host can reset anyone’s password, and so get into any account, another host’s included.",
        button="Remove as host" if person.is_host else "Make a host",
        back=reverse("host"),
    )


@host_only
def set_founder(request: UserRequest, user_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=user_id)

    def perform(data: dict[str, Any]) -> str:
        User.objects.filter(pk=person.pk).update(may_start_campaigns=data["on"])
        return f"{person} may {'now' if data['on'] else 'no longer'} start campaigns."

    return prompt(
        request,
        SwitchForm(posted(request), initial={"on": not person.may_start_campaigns}),
        perform,
        title=f"{person} and new campaigns",
        button="Stop them starting any" if person.may_start_campaigns else "Let them start campaigns",
        back=reverse("host"),
    )

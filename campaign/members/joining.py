"""The page behind an invite link."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaign.access import METHODS, UserRequest
from campaign.accounts import services
from campaign.accounts.entrance import admit, dead_link
from campaign.accounts.forms import NewAccountForm
from campaign.engine.errors import Refused
from campaign.members import invites
from campaign.models import Invite, Role, User
from campaign.prompts import posted


@require_http_methods(list(METHODS))
def join(request: UserRequest, token: str) -> HttpResponse:
    try:
        invite = invites.find(token)
        if invite.campaign.members.filter(user__pk=request.user.pk or 0).exists():
            return redirect(invite.campaign)
        invites.check(invite)
        return (
            _as_oneself(request, invite) if request.user.is_authenticated else _as_newcomer(request, invite)
        )
    except Refused as refusal:
        return dead_link(request, "This invite does not work", refusal)


def _as_oneself(request: UserRequest, invite: Invite) -> HttpResponse:
    if request.method != "POST":
        return _invitation(request, invite, None)
    invites.accept(invite, request.user)
    return _welcome(request, invite)


def _as_newcomer(request: UserRequest, invite: Invite) -> HttpResponse:
    @transaction.atomic
    def enrol(username: str, password_hash: str) -> User:
        user = services.create(username, password_hash)
        invites.accept(invite, user)
        return user

    form = NewAccountForm(posted(request))
    return _welcome(request, invite) if admit(request, form, enrol) else _invitation(request, invite, form)


def _invitation(request: UserRequest, invite: Invite, form: NewAccountForm | None) -> HttpResponse:
    dms = invite.campaign.members.filter(role=Role.DM).order_by("pk").values_list("user__username", flat=True)
    return render(request, "members/join.html", {"invite": invite, "form": form, "dms": list(dms)})


def _welcome(request: UserRequest, invite: Invite) -> HttpResponse:
    messages.success(request, f"Welcome to {invite.campaign}.")
    return redirect(invite.campaign)

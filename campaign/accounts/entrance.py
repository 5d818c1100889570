"""The pages on which a visitor becomes signed in. Their forms are plain, which password managers prefer."""

from collections.abc import Callable
from typing import Any

from axes.utils import reset as forget_wrong_passwords
from django.contrib import auth, messages
from django.contrib.auth.views import LoginView
from django.core.exceptions import PermissionDenied
from django.forms import BaseForm
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from campaign.access import METHODS, UserRequest
from campaign.accounts import host, policy, resets, services
from campaign.accounts.forms import NewAccountForm, NewPasswordForm, SignInForm
from campaign.engine.errors import Refused
from campaign.models import User
from campaign.prompts import posted

GONE = 410
PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"
    redirect_authenticated_user = True

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        server = {"has_host": host.exists(), "open_sign_up": policy.current().open_sign_up}
        return super().get_context_data(**kwargs) | server


@require_POST
def sign_out(request: UserRequest) -> HttpResponse:
    user = request.user
    auth.logout(request)
    if user.is_authenticated:
        services.close_streams(user)
    return redirect("login")


def admit(request: UserRequest, form: BaseForm, perform: Callable[..., User]) -> bool:
    """Carry out a valid form, and sign in as the account that comes of it. A refusal lands on the form."""
    if not form.is_valid():
        return False
    try:
        user = perform(**form.cleaned_data)
    except Refused as refusal:
        form.add_error(refusal.field, str(refusal))
        return False
    auth.login(request, user, PASSWORD_BACKEND)
    return True


def dead_link(request: UserRequest, title: str, refusal: Refused) -> HttpResponse:
    return render(request, "accounts/dead_link.html", {"title": title, "message": refusal}, status=GONE)


@require_http_methods(list(METHODS))
def set_up_host(request: UserRequest, token: str) -> HttpResponse:
    try:
        host.check_setup_link(token)
    except Refused as refusal:
        return dead_link(request, "This link no longer works", refusal)
    form = NewAccountForm(posted(request))
    if admit(request, form, lambda **account: host.set_up(token, **account)):
        return redirect("new_campaign")
    return render(request, "accounts/setup.html", {"form": form})


@require_http_methods(list(METHODS))
def sign_up(request: UserRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("home")
    if not policy.current().open_sign_up:
        raise PermissionDenied("Accounts on this server are made by invite. Ask your DM for the link.")
    form = NewAccountForm(posted(request))
    if admit(request, form, services.create):
        return redirect("home")
    return render(request, "accounts/sign_up.html", {"form": form})


@require_http_methods(list(METHODS))
def reset_password(request: UserRequest, token: str) -> HttpResponse:
    try:
        owner = resets.owner_of(token)
    except Refused as refusal:
        return dead_link(request, "This reset link no longer works", refusal)
    form = NewPasswordForm(posted(request))
    if admit(request, form, lambda password_hash: resets.redeem(token, password_hash)):
        forget_wrong_passwords(username=owner.folded_username)
        messages.success(request, "Your new password is set, and your other devices are signed out.")
        return redirect("home")
    return render(request, "accounts/reset.html", {"form": form, "owner": owner})

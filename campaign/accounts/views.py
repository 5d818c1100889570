"""A person's own account."""

from typing import Any

from django.contrib import auth
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaign.access import UserRequest, signed_in
from campaign.accounts import services
from campaign.accounts.forms import ChangePasswordForm, ConfirmPasswordForm
from campaign.prompts import Done, posted, prompt, show


@signed_in
def account(request: UserRequest) -> HttpResponse:
    return render(request, "accounts/account.html")


@signed_in
def change_password(request: UserRequest) -> HttpResponse:
    def perform(data: dict[str, Any]) -> str:
        services.set_password(request.user, data["password_hash"])
        auth.update_session_auth_hash(request, request.user)
        return "Your password is changed, and your other devices are signed out."

    return prompt(
        request,
        ChangePasswordForm(posted(request), request),
        perform,
        title="Change your password",
        button="Change it",
        back=reverse("account"),
        template="accounts/password_prompt.html",
    )


@signed_in
def delete_account(request: UserRequest) -> HttpResponse:
    def perform(data: dict[str, Any]) -> Done:
        services.delete(request.user)
        auth.logout(request)
        return Done("Your account is deleted.", reverse("login"))

    title, back = "Delete your account", reverse("account")
    if obstacles := services.deletion_obstacles(request.user):
        return show(request, "accounts/not_yet.html", {"title": title, "back": back, "obstacles": obstacles})
    return prompt(
        request,
        ConfirmPasswordForm(posted(request), request),
        perform,
        title=title,
        intro="You leave every campaign, and this cannot be undone. Your characters stay with their DMs, "
        "and your name stays on what you did. To keep a character, export it from its sheet first.",
        button="Delete my account",
        danger=True,
        back=back,
        template="accounts/password_prompt.html",
    )

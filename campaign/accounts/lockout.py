"""Slowing wrong passwords. django-axes does the counting."""

from collections.abc import Mapping
from copy import copy
from typing import Any

from django.conf import settings
from django.contrib.auth import authenticate
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from campaign.access import UserRequest
from campaign.engine.words import count, fold

TOO_MANY_REQUESTS = 429


def _wait_words() -> str:
    minutes = count(settings.AXES_COOLOFF_TIME.seconds // 60, "minute")
    return f"Too many wrong passwords for that name. Wait {minutes}, then try again."


def locked_out(request: HttpRequest, response: Any = None, credentials: Any = None) -> HttpResponse:
    """Stands in for the sign-in page's answer."""
    context = {"message": _wait_words(), "next": request.POST.get("next", "")}
    return render(request, "accounts/locked_out.html", context, status=TOO_MANY_REQUESTS)


def confirm_password(request: UserRequest, password: str) -> None:
    """Guesses made on a device left signed in count like any others."""
    attempt = copy(request)
    attempt.POST = QueryDict()  # axes would store the form's other passwords.
    if not authenticate(attempt, username=request.user.username, password=password):
        locked = getattr(attempt, "axes_locked_out", False)
        raise ValidationError(_wait_words() if locked else "That is not your password.")


def attempted_name(request: HttpRequest, credentials: Mapping[str, Any] | None) -> str:
    """Wrong passwords count against a name however it was capitalised."""
    name = (credentials or request.POST).get("username") or ""
    return fold(name).replace("\0", "")

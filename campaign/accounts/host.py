"""The first host, and those who follow."""

import secrets
from datetime import timedelta

from django.core.signing import BadSignature, TimestampSigner
from django.db import transaction
from django.urls import reverse

from campaign.accounts import policy, services
from campaign.engine.errors import Refused
from campaign.models import User

SETUP_LASTS = timedelta(days=7)


def _signer() -> TimestampSigner:
    return TimestampSigner(salt="tenday.host-setup", sep=".")


def exists() -> bool:
    return User.objects.filter(is_host=True).exists()


def setup_path() -> str | None:
    """Signed and not stored, so that servers starting together do not spoil each other's links."""
    if exists():
        return None
    return reverse("setup", args=[_signer().sign(secrets.token_hex(4))])


def check_setup_link(token: str) -> None:
    if exists():
        raise Refused("This server already has its host. Sign in, or ask a DM for an invite link.")
    try:
        _signer().unsign(token, max_age=SETUP_LASTS)
    except BadSignature:
        raise Refused(
            f"This link is incomplete, or more than {SETUP_LASTS.days} days old. "
            "Start Tenday again, and use the link that it prints in the terminal."
        ) from None


@transaction.atomic
def set_up(token: str, username: str, password_hash: str) -> User:
    policy.locked()
    check_setup_link(token)
    return services.create(username, password_hash, is_host=True)


@transaction.atomic
def set_host(user: User, is_host: bool) -> None:
    policy.locked()
    if is_host and user.is_demo:
        raise Refused("A demo account can never be a host.")
    if not is_host and (obstacle := services.last_host_obstacle(user)):
        raise Refused(obstacle)
    User.objects.filter(pk=user.pk).update(is_host=is_host)

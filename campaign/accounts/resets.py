"""Links that set a new password, with no mail server.

Nothing is stored. A link is signed over the present password and the last sign-in, so either change ends it.
"""

import re
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.urls import reverse

from campaign.accounts import services
from campaign.engine.errors import Refused
from campaign.models import User

DAYS = timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT).days
TERMS = f"It works once, within {DAYS} days, and stops working if they sign in first."
_TOKEN = re.compile(r"([0-9]{1,18})-(.+)")


def path_for(user: User) -> str:
    return reverse("reset", args=[f"{user.pk}-{default_token_generator.make_token(user)}"])


def owner_of(token: str, *, lock: bool = False) -> User:
    accounts = User.objects.select_for_update() if lock else User.objects.all()
    if parts := _TOKEN.fullmatch(token):
        user = accounts.filter(pk=int(parts[1])).first()
        if user and default_token_generator.check_token(user, parts[2]):
            return user
    raise Refused(
        f"A reset link works once, for {DAYS} days, and not after you have signed in. "
        "Ask whoever hosts this server for a new one."
    )


@transaction.atomic
def redeem(token: str, password_hash: str) -> User:
    user = owner_of(token, lock=True)
    services.set_password(user, password_hash)
    return user

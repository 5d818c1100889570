from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from campaign.accounts import resets
from campaign.engine.words import listed
from campaign.models import User

USUAL_ADDRESS = "http://127.0.0.1:8000"


class Command(BaseCommand):
    help = "Print a one-time link on which someone sets a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("words", metavar="NAME", nargs="+", help="the name that they sign in with")

    def handle(self, *args: Any, words: list[str], **options: Any) -> None:
        user = _find(" ".join(words))
        say = self.stdout.write
        say(f"{user} can set a new password at this link:\n")
        say(f"\n    {settings.PUBLIC_URL or USUAL_ADDRESS}{resets.path_for(user)}\n\n")
        say(resets.TERMS)
        if not settings.PUBLIC_URL:
            say(f"If they open Tenday at another address, put that in place of {USUAL_ADDRESS}.")


def _find(name: str) -> User:
    try:
        return User.objects.get_by_natural_key(name)
    except User.DoesNotExist:
        hosts = list(User.objects.filter(is_host=True).values_list("username", flat=True))
        if hosts:
            hint = f"This server is hosted by {listed(hosts)}; a host sees every name under “This server”."
        else:
            hint = "This server has no host yet: `tenday serve` prints the link that makes one."
        raise CommandError(f"No account is named “{name}”. {hint}") from None

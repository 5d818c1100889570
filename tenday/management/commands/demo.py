import secrets
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction

from campaign.models import Campaign, Role, SystemName, User
from tenday.demo import d10, d20

DM, PLAYER = "demo-dm", "demo-player"
BUILDERS = {SystemName.D10: d10.build, SystemName.D20: d20.build}


class Command(BaseCommand):
    help = f"Make two campaigns in mid-play, with the accounts {DM} and {PLAYER}."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--password", help="the password of both accounts (default: a random one)")

    def handle(self, *args: Any, password: str | None = None, **options: Any) -> None:
        chosen = password or secrets.token_hex(6)
        with transaction.atomic():
            dm, player = _account(DM, chosen), _account(PLAYER, chosen)
            for system, build in BUILDERS.items():
                if not Campaign.objects.filter(
                    system=system, members__user=dm, members__role=Role.DM
                ).exists():
                    build(dm, player)
        told = "the password that you gave" if password else f"the password {chosen}"
        self.stdout.write(f"The demo is ready. Sign in as {DM} or {PLAYER}, with {told}")


def _account(name: str, password: str) -> User:
    try:
        user = User.objects.get_by_natural_key(name)
    except User.DoesNotExist:
        user = User(username=name, is_demo=True, may_start_campaigns=True)
    if not user.is_demo:
        raise CommandError(
            f"Someone already has an account called {user.username}, so the demo changed nothing."
        )
    # Setting the same password again would sign its browsers out.
    if not (user.pk and user.check_password(password)):
        user.set_password(password)
        user.save()
    return user

"""Making and deleting accounts, and changing their passwords.

A password arrives hashed, because hashing is slow on purpose and must not happen under a lock.
"""

from django.db import IntegrityError, transaction

from campaign import actions, live
from campaign.accounts import policy
from campaign.engine.errors import Refused
from campaign.members import seats
from campaign.models import User

MOST_ACCOUNTS = 50_000
NAME_TAKEN = "Someone on this server has that name. Choose another or, if it is yours, sign in."


def create(username: str, password_hash: str, *, is_host: bool = False) -> User:
    if User.objects.count() >= MOST_ACCOUNTS:
        raise Refused(f"This server is full: it holds at most {MOST_ACCOUNTS:,} accounts.")
    try:
        with transaction.atomic():
            return User.objects.create(username=username, password=password_hash, is_host=is_host)
    except IntegrityError:
        raise Refused(NAME_TAKEN, "username") from None


def set_password(user: User, password_hash: str) -> None:
    """Every sign-in is tied to the password that it was made with, so this ends them all."""
    user.password = password_hash
    user.save(update_fields=["password"])
    close_streams(user)


def close_streams(user: User) -> None:
    for campaign_id in user.memberships.values_list("campaign", flat=True):
        live.announce(campaign_id, reauthorise=True)


def last_host_obstacle(user: User) -> str:
    if list(User.objects.filter(is_host=True).values_list("pk", flat=True)[:2]) != [user.pk]:
        return ""
    return f"{user} is this server’s only host. First make someone else a host, under “This server”."


def deletion_obstacles(user: User) -> list[str]:
    obstacles = [seats.only_dm(seat) for seat in seats.sole_dm_seats().filter(user=user)]
    return list(filter(None, [last_host_obstacle(user), *obstacles]))


@transaction.atomic
def delete(user: User) -> None:
    """History names its authors in plain text, so it stays readable. The DMs keep the characters."""
    policy.locked()
    # While the account's row is locked, it can take no new seat.
    account = User.objects.select_for_update().filter(pk=user.pk).first()
    if account is None:
        return
    for seat in account.memberships.order_by("campaign"):
        if campaign := actions.lock(seat.campaign_id):
            actions.Action(campaign, seat).redraw_pages()
    if obstacles := deletion_obstacles(account):
        raise Refused("\n".join(obstacles))
    close_streams(account)
    account.delete()

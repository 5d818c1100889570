"""The shape of the permission table. Its rows are in `tables/`, one file for each part of the site."""

from collections.abc import Callable
from dataclasses import dataclass

from django.urls import reverse

OK, FORBIDDEN, MISSING, SIGN_IN = "ok", 403, 404, "sign in"
ROLES = ("dm", "owner", "other", "outsider", "visitor")

# What each of ROLES gets.
ANYONE = (OK, OK, OK, OK, OK)
SIGNED_IN = (OK, OK, OK, OK, SIGN_IN)
MEMBERS = (OK, OK, OK, MISSING, SIGN_IN)
OWNER = (OK, OK, FORBIDDEN, MISSING, SIGN_IN)
DM = (OK, FORBIDDEN, FORBIDDEN, MISSING, SIGN_IN)
DM_SECRET = (OK, MISSING, MISSING, MISSING, SIGN_IN)
HOST = (FORBIDDEN, FORBIDDEN, FORBIDDEN, FORBIDDEN, SIGN_IN)


@dataclass(frozen=True)
class Row:
    """`rows` makes, from the cast, what the address names after the campaign."""

    name: str
    who: tuple
    rows: Callable = lambda cast: ()
    query: Callable = lambda cast: ""
    # The one system that has this page. In the other it must answer 404.
    system: str = ""
    in_campaign: bool = True


def rows_of(namespace):
    """Makes like rows for several names at once, given as one string."""
    return lambda names, *args, **kwargs: [
        Row(f"{namespace}:{name}", *args, **kwargs) for name in names.split()
    ]


def address(cast, row, made=None):
    rows = [getattr(each, "pk", each) for each in made or row.rows(cast)]
    return reverse(row.name, args=[cast.campaign.pk] * row.in_campaign + rows) + row.query(cast)

"""Every address that answers a GET, taken from the permission table so that none is forgotten."""

from collections.abc import Iterator, Sequence
from functools import partial

from django.db import transaction

from benchmarks.timing import Browser, Timed, floor_of, measure, send
from campaign.models import User
from tests.cast import Cast
from tests.permissions.rows import HOST, OK, Row, address
from tests.permissions.table import TABLES

# Queries that make a page do more than it does bare.
SEARCHES = {
    "rolls:log": lambda cast: [
        f"character={cast.hero.pk}",
        f"skill={cast.campaign.skills.last().pk}",
        "outcome=critical_success",
        "before=300",
    ],
    "world:list": lambda cast: ["q=ton 1", "page=2"],
    "world:trainers": lambda cast: ["q=ara 1"],
    "campaign:places": lambda cast: ["search=ton 19"],
    "training:skill": lambda cast: ["goal=5"],
    "characters:timeline": lambda cast: ["topic=levels"],
}


def run(casts: Sequence[Cast]) -> Iterator[Timed]:
    system = casts[0].campaign.system
    rows = {
        row.name: row for table in TABLES.values() for row in reversed(table) if row.system in ("", system)
    }
    for row in rows.values():
        with transaction.atomic():
            yield from _time(row, casts)
            transaction.set_rollback(True)


def _time(row: Row, casts: Sequence[Cast]) -> Iterator[Timed]:
    if row.who == HOST:
        User.objects.filter(username="dm").update(is_host=True)
    urls, floor = [address(cast, row) for cast in casts], floor_of(casts[0])
    searches = [["", *SEARCHES.get(row.name, lambda cast: [])(cast)] for cast in casts]
    for role in ("player", "dm") if row.who[1] == OK else ("dm",):
        browsers = [Browser(getattr(cast, role)) for cast in casts]
        if send(browsers[0].get(urls[0])).status != 200:
            continue  # It only redirects, or takes a POST.
        for queries in zip(*searches, strict=True):
            jobs = [
                partial(browser.get, f"{url}?{query}" if query else url)
                for browser, url, query in zip(browsers, urls, queries, strict=True)
            ]
            yield measure(
                f"{row.name} {queries[0].partition('=')[0]} ({role})".replace("  ", " "), floor, jobs
            )

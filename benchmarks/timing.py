"""Timing requests through Django's whole stack, in this process, against the floor."""

import gzip
import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import median
from time import perf_counter
from typing import Any
from urllib.parse import urlencode

from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, connection
from django.test import RequestFactory

from campaign.models import Member
from tests.cast import Cast, client_for

TOKEN = "t" * 32
MOST_ROUNDS, LEAST_ROUNDS, ENOUGH_SECONDS = 21, 3, 0.2
TRANSACTION_CONTROL = ("BEGIN", "SAVEPOINT", "RELEASE")

Environ = dict[str, Any]
# Makes the next request. Whatever it does first is not timed.
Job = Callable[[], Environ]

# One connection throughout, so that a page can be timed inside a transaction that is then rolled back.
request_started.disconnect(close_old_connections)
request_finished.disconnect(close_old_connections)
_django = WSGIHandler()


class Browser:
    def __init__(self, member: Member) -> None:
        cookie = f"sessionid={client_for(member).cookies['sessionid'].value}; csrftoken={TOKEN}"
        self.factory = RequestFactory(
            headers={"Cookie": cookie, "Accept-Encoding": "gzip", "Host": "localhost"}
        )

    def get(self, url: str, *, htmx: bool = False) -> Environ:
        return self.factory.get(
            url, headers={"HX-Request": "true", "HX-Target": "panel"} if htmx else {}
        ).environ

    def post(self, url: str, **fields: object) -> Environ:
        body = urlencode({"csrfmiddlewaretoken": TOKEN, "once": secrets.token_hex(8), **fields}, doseq=True)
        form = "application/x-www-form-urlencoded"
        return self.factory.post(url, body, form, headers={"HX-Request": "true"}).environ


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Mapping[str, str]
    body: bytes
    seconds: float

    @property
    def failed(self) -> bool:
        """A form that is refused comes back with status 200, and its errors."""
        if "text/html" not in self.headers.get("Content-Type", ""):
            return self.status >= 400
        html = gzip.decompress(self.body) if "Content-Encoding" in self.headers else self.body
        return self.status >= 400 or b'class="errors' in html


def send(environ: Environ) -> Reply:
    start = perf_counter()
    response = _django(environ, lambda status, headers, error=None: print)
    body = b"".join(response)
    response.close()
    return Reply(response.status_code, response.headers, body, perf_counter() - start)


def queries_of(job: Job) -> int:
    environ, seen = job(), []

    def note(execute: Callable[..., object], sql: str, *rest: object) -> object:
        seen.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        send(environ)
    return sum(not sql.startswith(TRANSACTION_CONTROL) for sql in seen)


@dataclass(frozen=True)
class Timed:
    name: str
    floor: float
    floors: Sequence[float]  # in the usual campaign, then in the large one
    queries: Sequence[int]

    HEADING = f"{'':44}{'floors':>8}{'queries':>9}{'large':>9}{'queries':>9}"

    @property
    def growth(self) -> float:
        return self.floors[1] / self.floors[0]

    def __str__(self) -> str:
        return f"{self.name:44}{self.floors[0]:8.1f}{self.queries[0]:9}{self.growth:8.1f}×{self.queries[1]:9}"


def floor_of(cast: Cast) -> Job:
    """The stream's view passes the middleware, checks sign-in and membership, and returns a constant."""
    browser, url = Browser(cast.player), cast.url("campaign:stream")
    return lambda: browser.get(url)


def measure(name: str, floor: Job, jobs: Sequence[Job]) -> Timed:
    """The floor and the jobs take turns, so that a busy moment weighs on all alike."""
    queries = [queries_of(job) for job in jobs]
    times: list[list[float]] = [[] for _ in (floor, *jobs)]
    while len(times[0]) < LEAST_ROUNDS or (len(times[0]) < MOST_ROUNDS and sum(times[-1]) < ENOUGH_SECONDS):
        # Untimed: a heavy page leaves the processor's caches cold, which would raise the floor.
        send(floor())
        for seconds, job in zip(times, (floor, *jobs), strict=True):
            reply = send(job())
            if reply.failed:
                raise RuntimeError(f"{name} was refused, with status {reply.status}.")
            seconds.append(reply.seconds)
    base, *medians = map(median, times)
    return Timed(name, base, [each / base for each in medians], queries)

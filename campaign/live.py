"""Telling a campaign's open browsers that it changed.

The signal carries no content. Each browser then asks an ordinary, authorised view for what is new.
"""

from collections.abc import Callable

from django.db import connection, transaction
from django.http import HttpResponse

CHANNEL = "tenday_changes"
STREAM_HEADER = "Tenday-Stream"
CHANGED = b"data: changed\n\n"
POLL_MILLISECONDS = 3000

# On SQLite the one server process adds itself here. On PostgreSQL each one listens to CHANNEL.
receivers: list[Callable[[str], object]] = []


def announce(campaign_id: int, *, reauthorise: bool = False) -> None:
    """Call inside a write's transaction: the signal goes out only if that commits.

    `reauthorise` also closes the campaign's streams, so that each browser must be let in again.
    """
    signal = f"{campaign_id}:{int(reauthorise)}"
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, signal])
    else:
        transaction.on_commit(lambda: _deliver(signal))


def read_signal(signal: str) -> tuple[int, bool]:
    """The arguments that `announce` was given."""
    campaign_id, reauthorise = signal.split(":")
    return int(campaign_id), reauthorise == "1"


def stream_response(campaign_id: int) -> HttpResponse:
    """Permission to follow a campaign, which `tenday serve` turns into a held stream.

    Any other server sends it as it is. It then ends at once, and the browser polls.
    """
    body = b"retry: %d\n%b" % (POLL_MILLISECONDS, CHANGED)
    return HttpResponse(body, content_type="text/event-stream", headers={STREAM_HEADER: str(campaign_id)})


def _deliver(signal: str) -> None:
    for receive in receivers:
        receive(signal)

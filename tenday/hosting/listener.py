"""Hearing, through PostgreSQL, of changes made by any process."""

import logging
import threading
import time
from collections.abc import Callable

import psycopg
from django.db import Error, connection

from campaign import live
from tenday.hosting import schema

RETRY_SECONDS = 0.5

log = logging.getLogger(__name__)


def start(on_signal: Callable[[str], object], on_gap: Callable[[], object]) -> None:
    """Listen on a thread of its own. `on_gap` is called when signals may have been missed."""
    first = _subscribe()
    threading.Thread(target=_listen, args=(first, on_signal, on_gap), name="listener", daemon=True).start()


def _subscribe() -> psycopg.Connection:
    subscription: psycopg.Connection = schema.unpooled_connection()
    subscription.execute(f"LISTEN {live.CHANNEL}")
    return subscription


def _listen(
    subscription: psycopg.Connection, on_signal: Callable[[str], object], on_gap: Callable[[], object]
) -> None:
    while True:
        try:
            for notification in subscription.notifies():
                on_signal(notification.payload)
        except psycopg.Error:
            log.warning("Lost the connection to PostgreSQL. Trying again until it is back.")
        subscription.close()
        subscription = _subscribe_again()
        # Left to itself the pool finds dead connections one request at a time, with a pause after each.
        # They are dropped untried, since one to a machine that has vanished takes minutes to fail.
        connection.pool.drain()  # type: ignore[attr-defined]
        log.warning("PostgreSQL is back.")
        on_gap()


def _subscribe_again() -> psycopg.Connection:
    while True:
        try:
            return _subscribe()
        except (Error, psycopg.Error):
            time.sleep(RETRY_SECONDS)

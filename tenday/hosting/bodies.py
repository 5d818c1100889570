"""Receiving a request's whole body before Django sees it, so that a slow sender never holds a thread."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple

from campaign import limits
from tenday.hosting.protocol import Receive, Scope

MB = 2**20
KEPT_IN_MEMORY = MB // 4
FORM_OVERHEAD = MB // 16
ALL_UPLOADS_AT_ONCE = 1000 * MB
LONGEST_PAUSE_SECONDS = 30


class Limit(NamedTuple):
    megabytes: int
    seconds: int


class BodyRefused(Exception):
    def __init__(self, status: HTTPStatus, reason: str) -> None:
        super().__init__(f"{reason} Nothing was saved.")
        self.status = status


def limit_for(path: str) -> Limit:
    if path.endswith("/world/import/"):
        return Limit(limits.WORLD_FILE, seconds=10 * 60)
    if path.endswith("/characters/import/"):
        return Limit(limits.CHARACTER_FILE, seconds=10 * 60)
    if path.endswith("/campaigns/import/"):
        return Limit(limits.CAMPAIGN_FILE, seconds=30 * 60)
    return Limit(megabytes=1, seconds=60)


class Inbox:
    """Counts the bytes of every body being held, so that together they cannot fill the disk."""

    def __init__(self) -> None:
        self.held = 0

    @asynccontextmanager
    async def body(self, scope: Scope, receive: Receive) -> AsyncIterator[tuple[IO[bytes], int]]:
        """The body, ready to be read, and its length."""
        limit = limit_for(scope["path"])
        _check_size(int(dict(scope["headers"]).get(b"content-length", 0)), limit)
        size = 0
        with SpooledTemporaryFile(KEPT_IN_MEMORY) as file:
            try:
                async for piece in _pieces(receive, limit):
                    size += len(piece)
                    self.held += len(piece)
                    _check_size(size, limit)
                    self._check_room(size)
                    file.write(piece)
                file.seek(0)
                yield file, size
            finally:
                self.held -= size

    def _check_room(self, size: int) -> None:
        if size > KEPT_IN_MEMORY and self.held > ALL_UPLOADS_AT_ONCE:
            raise BodyRefused(HTTPStatus.SERVICE_UNAVAILABLE, "Tenday is busy with other uploads. Try later.")


def _check_size(size: int, limit: Limit) -> None:
    if size > limit.megabytes * MB + FORM_OVERHEAD:
        reason = f"That is too large: this page takes up to {limit.megabytes} MB."
        raise BodyRefused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)


async def _pieces(receive: Receive, limit: Limit) -> AsyncIterator[bytes]:
    now = asyncio.get_running_loop().time
    deadline = now() + limit.seconds
    more = True
    while more:
        try:
            async with asyncio.timeout_at(min(deadline, now() + LONGEST_PAUSE_SECONDS)):
                message = await receive()
        except TimeoutError:
            raise BodyRefused(HTTPStatus.REQUEST_TIMEOUT, "That took too long to arrive.") from None
        if message["type"] == "http.disconnect":
            raise BodyRefused(HTTPStatus.BAD_REQUEST, "The connection was lost.")
        yield message.get("body", b"")
        more = message.get("more_body", False)

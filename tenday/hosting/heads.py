"""uvicorn's fast HTTP parser, with the limits on a request's headers that it lacks."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MOST_BYTES = 64 * 2**10
MOST_SECONDS = 30


class BoundedHeads(HttpToolsProtocol):
    unfinished_bytes = 0
    head_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_head()

    def connection_lost(self, exc: Exception | None) -> None:
        self._note_progress()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self.unfinished_bytes += len(data)
        super().data_received(data)
        if self.unfinished_bytes > MOST_BYTES:
            self.send_400_response("The request's headers are too large.")

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._await_head()

    def on_headers_complete(self) -> None:
        self._note_progress()
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._note_progress()
        super().on_body(body)

    def _await_head(self) -> None:
        self.head_timer = self.head_timer or self.loop.call_later(MOST_SECONDS, self.transport.close)

    def _note_progress(self) -> None:
        self.unfinished_bytes = 0
        if self.head_timer:
            self.head_timer.cancel()
            self.head_timer = None

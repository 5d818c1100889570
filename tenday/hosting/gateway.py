"""The ASGI wrapper: Django stays synchronous on a few threads, and all waiting happens out here."""

import asyncio
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from tempfile import SpooledTemporaryFile
from types import FrameType
from typing import IO, Any

from a2wsgi.wsgi import build_environ
from django.core.handlers.wsgi import WSGIHandler

from campaign import live
from tenday.hosting import environment, schema
from tenday.hosting.bodies import KEPT_IN_MEMORY, BodyRefused, Inbox
from tenday.hosting.protocol import Headers, Receive, Scope, Send, chunk, start
from tenday.hosting.streams import Streams

STREAM_HEADER = live.STREAM_HEADER.lower().encode()


class Reply:
    """Django's whole answer, kept so that a slow reader never holds a thread."""

    def __init__(self, content: IO[bytes]) -> None:
        self.status = 500
        self.headers: Headers = []
        self.content = content

    def start_response(self, status: str, headers: list[tuple[str, str]]) -> None:
        self.status = int(status[:3])
        self.headers = [(name.lower().encode(), value.strip().encode("latin-1")) for name, value in headers]

    async def send_to(self, send: Send) -> None:
        size = self.content.tell()
        self.content.seek(0)
        await send(start(self.status, self.headers))
        more = True
        while more:
            piece = self.content.read(KEPT_IN_MEMORY)
            more = self.content.tell() < size
            await send(chunk(piece, more=more))


class Gateway:
    def __init__(self, django: WSGIHandler) -> None:
        self.django = django
        self.threads = ThreadPoolExecutor(environment.THREADS, thread_name_prefix="django")
        self.inbox = Inbox()
        self.streams = Streams()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._lifespan(receive, send)
            return
        try:
            await self._answer(scope, receive, send)
        except BodyRefused as refusal:
            await send(start(refusal.status, [(b"content-type", b"text/plain; charset=utf-8")]))
            await send(chunk(f"{refusal}\n".encode(), more=False))

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        generation = self.streams.generation
        with SpooledTemporaryFile(KEPT_IN_MEMORY) as content:
            reply = Reply(content)
            async with self.inbox.body(scope, receive) as (body, size):
                loop = asyncio.get_running_loop()
                await loop.run_in_executor(self.threads, self._ask_django, scope, body, size, reply)
            campaign_id = dict(reply.headers).get(STREAM_HEADER)
            if not (campaign_id and scope["method"] == "GET" and self.streams.may_hold(generation)):
                await reply.send_to(send)
                return
        await self.streams.hold(int(campaign_id), reply.headers, receive, send)

    def _ask_django(self, scope: Any, body: Any, size: int, reply: Reply) -> None:
        environ = {**build_environ(scope, body), "CONTENT_LENGTH": str(size)}
        with closing(self.django(environ, reply.start_response)) as response:  # type: ignore[arg-type]
            for piece in response:
                reply.content.write(piece)

    async def _lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        self._follow_changes()
        self._end_streams_on(signal.SIGINT)
        self._end_streams_on(signal.SIGTERM)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await send({"type": "lifespan.shutdown.complete"})

    def _follow_changes(self) -> None:
        from_thread = asyncio.get_running_loop().call_soon_threadsafe

        def on_signal(change: str) -> None:
            from_thread(self.streams.deliver, change)

        if schema.on_sqlite():
            live.receivers.append(on_signal)
        else:
            from tenday.hosting import listener  # It brings in psycopg, which is slow to import.

            listener.start(on_signal, on_gap=lambda: from_thread(self.streams.end_all))

    def _end_streams_on(self, stop_signal: signal.Signals) -> None:
        """uvicorn waits for open responses before it reports a shutdown, so streams must end sooner."""
        loop = asyncio.get_running_loop()
        stop_server = signal.getsignal(stop_signal)

        def stop(number: int, frame: FrameType | None) -> None:
            loop.call_soon_threadsafe(self.streams.stop)
            if callable(stop_server):
                stop_server(number, frame)

        signal.signal(stop_signal, stop)

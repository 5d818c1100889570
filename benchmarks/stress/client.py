"""Just enough HTTP for Tenday on loopback. A full client would take the processor from the server."""

import asyncio
import gzip
import time
from collections.abc import AsyncGenerator, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.utils.crypto import get_random_string

from benchmarks.stress.tables import Person

LOOPBACK = "127.0.0.1"
PATIENCE = 30
HTMX = {"HX-Request": "true"}
END_OF_HEAD = b"\r\n\r\n"
Fields = dict[str, Any]


class Failed(Exception):
    """No answer came, or not one that a working server gives."""

    def __init__(self, what: str, status: int | None = None) -> None:
        super().__init__(what)
        self.status = status
        self.at = time.monotonic()


@dataclass(frozen=True)
class Answer:
    status: int
    headers: dict[str, str]
    text: str


class Client:
    """One person's kept-alive connection, for one request at a time."""

    def __init__(self, port: int, person: Person) -> None:
        self.port = port
        csrf = get_random_string(32)
        self.cookies = f"{settings.SESSION_COOKIE_NAME}={person.session}; {settings.CSRF_COOKIE_NAME}={csrf}"
        self.link: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def get(self, path: str, headers: Mapping[str, str] | None = None) -> Answer:
        return await self._ask("GET", path, headers or {})

    async def post(self, path: str, fields: Fields) -> Answer:
        body = urlencode(fields, doseq=True).encode()
        about = {"Content-Type": "application/x-www-form-urlencoded", "Content-Length": str(len(body))}
        return await self._ask("POST", path, HTMX | about, body)

    async def open_form(self, path: str) -> Fields:
        """The fields of the form at that address, as they stand."""
        from tests.cast import form_in  # It needs Django to be set up.

        fields: Fields = form_in(await self.get(path, HTMX), path)
        return fields

    async def signals(self, path: str) -> AsyncGenerator[None, None]:
        """Holds an event stream, until it fails."""
        try:
            reader = await self._send("GET", path, {"Accept": "text/event-stream"})
            _, said = await _read_head(reader, path)
            # An answer with a length is a stream that the server would not hold. Otherwise each event is
            # one chunk, and the last chunk is empty.
            while "content-length" not in said and (size := int(await reader.readuntil(b"\r\n"), 16)):
                if b"data: changed" in await reader.readexactly(size + 2):
                    yield
        except (OSError, EOFError) as error:
            raise Failed(f"{type(error).__name__} from {path}") from error
        finally:
            self.close()
        raise Failed(f"the end of {path}")

    def close(self) -> None:
        if self.link:
            self.link[1].close()
            self.link = None

    async def _ask(self, method: str, path: str, headers: Mapping[str, str], body: bytes = b"") -> Answer:
        try:
            async with asyncio.timeout(PATIENCE):
                reader = await self._send(method, path, headers, body)
                status, said = await _read_head(reader, path)
                content = await reader.readexactly(int(said.get("content-length", 0)))
        except (OSError, EOFError) as error:
            self.close()
            raise Failed(f"{type(error).__name__} from {path}") from error
        except Failed:
            self.close()
            raise
        if "content-encoding" in said:
            content = gzip.decompress(content)
        return Answer(status, said, content.decode())

    async def _send(
        self, method: str, path: str, headers: Mapping[str, str], body: bytes = b""
    ) -> asyncio.StreamReader:
        if not self.link or self.link[0].at_eof() or self.link[1].is_closing():
            self.close()
            self.link = await asyncio.open_connection(LOOPBACK, self.port)
        reader, writer = self.link
        usual = {"Host": f"{LOOPBACK}:{self.port}", "Accept-Encoding": "gzip", "Cookie": self.cookies}
        lines = [f"{name}: {value}" for name, value in {**usual, **headers}.items()]
        writer.write("\r\n".join([f"{method} {path} HTTP/1.1", *lines]).encode() + END_OF_HEAD + body)
        return reader


async def _read_head(reader: asyncio.StreamReader, path: str) -> tuple[int, dict[str, str]]:
    first, *lines = (await reader.readuntil(END_OF_HEAD)).decode("latin-1").strip().split("\r\n")
    status = int(first.split()[1])
    if status not in (200, 204):
        raise Failed(f"{status} from {path}", status)
    return status, {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}

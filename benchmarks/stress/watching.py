"""An open page that keeps itself current as static/js/live.js does."""

import asyncio
import random
import re
import secrets
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import aclosing, asynccontextmanager, suppress

from benchmarks.stress.client import HTMX, PATIENCE, Client, Failed, Fields
from benchmarks.stress.tables import Person, Table

RETRY_SECONDS = 2
OPENING_AT_ONCE = 8
REVISION = re.compile(r'data-revision="(\d+)"')


class Page:
    def __init__(self, port: int, table: Table, person: Person) -> None:
        self.stream, self.client = Client(port, person), Client(port, person)
        self.address = table.page_of(person)
        self.stream_address, self.catch_up_address = table.url("campaign:stream"), table.url("rolls:catch_up")
        self.revision = 0
        self.signalled, self.live = asyncio.Event(), asyncio.Event()
        self.failures: list[Failed] = []
        self.awaited: dict[str, asyncio.Event] = {}

    async def follow(self) -> None:
        try:
            while True:
                await self._follow_one_stream()
                await asyncio.sleep(RETRY_SECONDS * (1 + random.random()))
        finally:
            self.client.close()

    async def _follow_one_stream(self) -> None:
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._listen())
                tasks.create_task(self._update())
        except* Failed as failed:
            self.failures += [each for each in failed.exceptions if isinstance(each, Failed)]
        self.live.clear()
        self.signalled.clear()
        self.client.close()

    async def _listen(self) -> None:
        async with aclosing(self.stream.signals(self.stream_address)) as signals:
            async for _ in signals:
                self.signalled.set()

    async def _update(self) -> None:
        """One update at a time. Signals that come meanwhile merge into one more."""
        while True:
            await self.signalled.wait()
            self.signalled.clear()
            await self._catch_up()
            self.live.set()

    async def _catch_up(self) -> None:
        answer = await self.client.get(f"{self.catch_up_address}?since={self.revision}&log", HTMX)
        revision, state = int(answer.headers["tenday-revision"]), int(answer.headers["tenday-state"])
        if revision < self.revision or state > self.revision:
            await self.draw()
        else:
            self._show(answer.text, revision)

    async def draw(self) -> None:
        text = (await self.client.get(self.address)).text
        self._show(text, int(REVISION.findall(text)[0]))

    def _show(self, text: str, revision: int) -> None:
        self.revision = revision
        for words in [words for words in self.awaited if words in text]:
            self.awaited.pop(words).set()


@asynccontextmanager
async def opened(pages: Sequence[Page]) -> AsyncIterator[None]:
    """Every page is live on entering, and closed on leaving."""
    following: list[asyncio.Task[None]] = []
    turn = asyncio.Semaphore(OPENING_AT_ONCE)

    async def open_one(page: Page) -> None:
        async with turn, asyncio.timeout(PATIENCE):
            await page.draw()
            following.append(asyncio.create_task(page.follow()))
            await page.live.wait()

    try:
        await asyncio.gather(*map(open_one, pages))
        yield
    finally:
        for task in following:
            task.cancel()
        for task in following:
            with suppress(asyncio.CancelledError):
                await task


def marked_roll(mark: str) -> Fields:
    """The panel's fields for a bonus whose name tells this roll from every other."""
    return {"modifier_amount": 1, "modifier_source": mark}


class Roller:
    """A player with the roll panel open, and the pages that should show each roll."""

    def __init__(self, port: int, table: Table, pages: Sequence[Page]) -> None:
        self.client = Client(port, table.players[0])
        self.address = table.panel(table.players[0], table.skills[0])
        self.pages = pages
        self.form: Fields = {}

    async def open_panel(self) -> None:
        self.form = await self.client.open_form(self.address)

    async def time_a_roll(self) -> float:
        """The seconds from sending a roll until the last of the pages has it."""
        mark = secrets.token_hex(8)
        shown = [page.awaited.setdefault(mark, asyncio.Event()) for page in self.pages]
        start = time.perf_counter()
        await self.client.post(self.address, self.form | marked_roll(mark) | {"once": mark})
        try:
            async with asyncio.timeout(PATIENCE):
                for each in shown:
                    await each.wait()
        except TimeoutError:
            raise Failed(f"a page that never showed a roll from {self.address}") from None
        return time.perf_counter() - start

"""Clients that fill in and send the real forms, as fast as the server answers."""

import asyncio
import random
import re
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from decimal import Decimal
from typing import TypeVar

from benchmarks.stress.client import Answer, Client, Failed, Fields
from benchmarks.stress.journal import Deed, Journal, Kind
from benchmarks.stress.tables import Person, Table
from benchmarks.stress.watching import marked_roll

# Each person plays on two at once, so that the same purse, skill and request are fought over.
DEVICES = 2
MOST_TURNS = 5_000
MOST_TRIES = 120
RETRY_SECONDS = 0.5
WAITING_REQUEST = re.compile(r'/training/(\d+)/approve/"')

Result = TypeVar("Result")


class Device:
    def __init__(self, port: int, table: Table, person: Person, journal: Journal) -> None:
        self.client = Client(port, person)
        self.table, self.person, self.journal = table, person, journal

    async def play(self, enough: asyncio.Event) -> None:
        """A turn that has begun is seen through, so that the fate of every deed is known."""
        as_player = (self.roll, self.roll, self.pay, self.pay, self.request)
        choices = as_player if self.person.character else (self.approve, self.approve, self.pass_days)
        try:
            for _ in range(MOST_TURNS):
                if enough.is_set():
                    return
                await random.choice(choices)()
        finally:
            self.client.close()

    async def roll(self) -> None:
        deed = self._deed(Kind.ROLL)
        address = self.table.panel(self.person, random.choice(self.table.skills))
        await self._submit(deed, address, marked_roll(deed.mark))

    async def pay(self) -> None:
        deed = self._deed(Kind.PAYMENT, random.randint(1, 50_00))
        taker = random.choice([other for other in self.table.players if other != self.person])
        typed = {"direction": "give", "to": taker.character, "amount": _gp(deed.amount), "reason": deed.mark}
        await self._submit(deed, self.table.url("characters:gold", self.person.character), typed)

    async def request(self) -> None:
        deed, table = self._deed(Kind.REQUEST), self.table
        address = table.url("training:ask", self.person.character, random.choice(table.skills), table.trainer)
        await self._submit(deed, address, {"note": deed.mark})

    async def approve(self) -> None:
        """The first request on the DM's page, which the DM's other device may be approving too."""
        page = await self._insist(lambda: self.client.get(self.table.front_page))
        if waiting := WAITING_REQUEST.search(page.text):
            deed = self._deed(Kind.APPROVAL, random.randint(1, 250_00))
            typed = {"price": _gp(deed.amount), "trade": deed.mark}
            await self._submit(deed, self.table.url("training:approve", int(waiting[1])), typed)

    async def pass_days(self) -> None:
        deed = Deed(self.table.campaign, Kind.DAYS, amount=random.randint(1, 5))
        await self._submit(deed, self.table.url("training:pass_days"), {"days": deed.amount})

    def _deed(self, kind: Kind, amount: int = 0) -> Deed:
        return Deed(self.table.campaign, kind, secrets.token_hex(8), amount)

    async def _submit(self, deed: Deed, address: str, typed: Fields) -> None:
        fields = await self._insist(lambda: self.client.open_form(address)) | typed
        sendings = 0

        async def send() -> Answer:
            nonlocal sendings
            sendings += 1
            return await self.client.post(address, fields)

        told = (await self._insist(send)).headers
        events = told.get("hx-trigger", "") + told.get("hx-trigger-after-swap", "")
        if "tenday:done" in events or "tenday:rolled" in events:
            self.journal.acknowledged[deed] += 1
        else:
            self.journal.refused += 1
        self.journal.resent += sendings > 1
        self.journal.had_landed += "already done" in events

    async def _insist(self, ask: Callable[[], Awaitable[Result]]) -> Result:
        """Send the very same request until it is answered, as someone pressing the button again would."""
        for _ in range(MOST_TRIES):
            try:
                return await ask()
            except Failed as failure:
                self.journal.failures.append(failure)
            await asyncio.sleep(RETRY_SECONDS * random.uniform(0.5, 1.5))
        return await ask()


def _gp(hundredths: int) -> Decimal:
    return Decimal(hundredths).scaleb(-2)


@asynccontextmanager
async def under_load(port: int, tables: Sequence[Table], journal: Journal) -> AsyncIterator[None]:
    enough = asyncio.Event()
    async with asyncio.TaskGroup() as tasks:
        for table in tables:
            for person in table.people * DEVICES:
                tasks.create_task(Device(port, table, person, journal).play(enough))
        yield
        enough.set()

"""Open event streams. Each costs a socket and a sleeping task: no thread and no database connection."""

import asyncio

from campaign import live
from tenday.hosting.protocol import Headers, Receive, Send, chunk, start

MOST_STREAMS = 5_000
PING_SECONDS = 20
PING = b"event: ping\ndata: ping\n\n"
GREETING = b"retry: 1000\n" + live.CHANGED


class Stream:
    def __init__(self) -> None:
        self.changed = asyncio.Event()
        self.ending = False

    def wake(self, *, end: bool) -> None:
        self.ending |= end
        self.changed.set()

    async def relay(self, send: Send) -> None:
        """Changes that come faster than they can be sent merge into one."""
        now = asyncio.get_running_loop().time
        next_ping = now() + PING_SECONDS
        while not self.ending:
            try:
                async with asyncio.timeout_at(next_ping):
                    await self.changed.wait()
            except TimeoutError:
                next_ping = now() + PING_SECONDS
                await send(chunk(PING, more=True))
            else:
                self.changed.clear()
                await send(chunk(live.CHANGED, more=True))


class Streams:
    """Every stream of this process, by campaign. Use it from the event loop only."""

    def __init__(self) -> None:
        self.by_campaign: dict[int, set[Stream]] = {}
        self.count = 0
        self.stopping = False
        # Raised whenever permissions already given may no longer hold.
        self.generation = 0

    def may_hold(self, authorised_in: int) -> bool:
        return authorised_in == self.generation and self.count < MOST_STREAMS and not self.stopping

    def deliver(self, signal: str) -> None:
        campaign_id, reauthorise = live.read_signal(signal)
        self.generation += reauthorise
        for stream in self.by_campaign.get(campaign_id, ()):
            stream.wake(end=reauthorise)

    def end_all(self) -> None:
        """Each browser hears "changed", then reconnects and is authorised again."""
        self.generation += 1
        for streams in self.by_campaign.values():
            for stream in streams:
                stream.wake(end=True)

    def stop(self) -> None:
        self.stopping = True
        self.end_all()

    async def hold(self, campaign_id: int, headers: Headers, receive: Receive, send: Send) -> None:
        stream = Stream()
        self.by_campaign.setdefault(campaign_id, set()).add(stream)
        self.count += 1
        # The body has been read, so the only message left is that the browser has gone.
        departure = asyncio.ensure_future(receive())
        departure.add_done_callback(lambda _: stream.wake(end=True))
        try:
            unsized = [header for header in headers if header[0] != b"content-length"]
            await send(start(200, [*unsized, (b"x-accel-buffering", b"no")]))
            await send(chunk(GREETING, more=True))
            await stream.relay(send)
            await send(chunk(b"", more=False))
        finally:
            departure.cancel()
            self.count -= 1
            self.by_campaign[campaign_id].remove(stream)
            if not self.by_campaign[campaign_id]:
                del self.by_campaign[campaign_id]

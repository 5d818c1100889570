"""The parts of the server that depend on time or on crowds, with their limits made small."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from tenday.hosting import bodies, streams


def run(coroutine):
    with ThreadPoolExecutor() as thread:  # Playwright may have a loop running in this one.
        return thread.submit(asyncio.run, asyncio.wait_for(coroutine, 30)).result()


async def silence():
    await asyncio.Event().wait()


async def read_body(inbox, receive):
    async with inbox.body({"path": "/campaigns/import/", "headers": []}, receive):
        pass


def test_a_sender_who_falls_silent_is_dropped(monkeypatch):
    monkeypatch.setattr(bodies, "LONGEST_PAUSE_SECONDS", 0.01)
    with pytest.raises(bodies.BodyRefused, match="too long to arrive"):
        run(read_body(bodies.Inbox(), silence))


def test_uploads_together_cannot_fill_the_disk(monkeypatch):
    async def endless():
        return {"type": "http.request", "body": bytes(bodies.MB), "more_body": True}

    monkeypatch.setattr(bodies, "ALL_UPLOADS_AT_ONCE", 2 * bodies.MB)
    inbox = bodies.Inbox()
    with pytest.raises(bodies.BodyRefused, match="busy with other uploads"):
        run(read_body(inbox, endless))
    assert inbox.held == 0


def test_a_burst_is_one_message_for_its_own_campaign_and_a_quiet_stream_is_pinged(monkeypatch):
    async def first_two_messages(campaign_id):
        hub, sent, gone = streams.Streams(), asyncio.Queue(), asyncio.Event()
        holding = asyncio.create_task(hub.hold(campaign_id, [], gone.wait, sent.put))
        await sent.get()
        assert (await sent.get())["body"] == streams.GREETING
        for _ in range(5):
            hub.deliver("1:0")
        messages = [(await sent.get())["body"] for _ in range(2)]
        gone.set()
        await holding
        assert (hub.count, hub.by_campaign) == (0, {})
        return messages

    monkeypatch.setattr(streams, "PING_SECONDS", 0.1)
    assert run(first_two_messages(1)) == [b"data: changed\n\n", streams.PING]
    assert run(first_two_messages(2)) == [streams.PING, streams.PING]


def test_permission_given_just_before_a_removal_opens_no_stream():
    hub = streams.Streams()
    authorised_in = hub.generation
    hub.deliver("1:0")
    assert hub.may_hold(authorised_in)
    hub.deliver("1:1")
    assert not hub.may_hold(authorised_in)

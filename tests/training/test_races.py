"""Two DMs at the same moment, in real threads against the real database."""

import threading
from contextlib import suppress

import pytest

from campaign.engine import teaching
from tests.cast import client_for, form_in
from tests.races import at_once
from tests.school import fresh

pytestmark = pytest.mark.django_db(transaction=True)


def approve_twice(cast, school, monkeypatch):
    """Each approval waits for the other once it has found the request waiting, if the lock lets it."""
    url = cast.url("training:approve", school.ask())
    tabs = [form_in(client_for(cast.dm).get(cast.url("table")), url) for _ in range(2)]
    both_have_read, purse_finding = threading.Barrier(2), teaching.purse_finding

    def wait_then_look(*args):
        with suppress(threading.BrokenBarrierError):
            both_have_read.wait(0.5)
        return purse_finding(*args)

    monkeypatch.setattr(teaching, "purse_finding", wait_then_look)
    responses = at_once(cast.dm, url, tabs)
    return cast.hero.changes.filter(kind="gold", amount__lt=0).count(), responses


def test_two_tabs_that_approve_at_once_charge_once(cast, school, monkeypatch):
    charges, responses = approve_twice(cast, school, monkeypatch)

    assert (charges, fresh(cast.hero).gold, cast.hero.trainings.get().state) == (1, 1_950_00, "approved")
    assert sum("has been approved" in response.text for response in responses) == 1


def test_without_the_lock_they_would_charge_twice(cast, school, monkeypatch, without_the_lock):
    assert approve_twice(cast, school, monkeypatch)[0] == 2


def test_pass_days_sent_many_times_at_once_passes_them_once(cast):
    url = cast.url("training:pass_days")

    at_once(cast.dm, url, [form_in(client_for(cast.dm).get(cast.url("table")), url)] * 4)

    assert (fresh(cast.campaign).day, cast.hero.banks.get().days) == (11, 10)

"""Real threads against the real database."""

import threading
from contextlib import suppress

import pytest

from campaign.engine import money
from characters.models import Character
from tests.cast import client_for, form_in
from tests.races import at_once
from tests.rolls.table import panel_url

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def dawdling(monkeypatch):
    """Each payment waits for the other between reading the purse and writing it, if the lock lets it."""
    both_have_read, purse_after = threading.Barrier(2), money.purse_after

    def wait_then_count(*args):
        with suppress(threading.BrokenBarrierError):
            both_have_read.wait(0.5)
        return purse_after(*args)

    monkeypatch.setattr(money, "purse_after", wait_then_count)


def spend_it_all_twice(cast):
    url = cast.url("characters:gold", cast.hero)
    at_once(cast.player, url, [{"direction": "spend", "amount": "2000"}] * 2)
    return cast.hero.changes.filter(kind="gold", amount__lt=0).count()


def test_the_last_gold_is_spent_once(cast, dawdling):
    assert spend_it_all_twice(cast) == 1


def test_without_the_lock_it_would_be_spent_twice(cast, dawdling, without_the_lock):
    assert spend_it_all_twice(cast) == 2


def test_one_form_sent_many_times_at_once_pays_once(cast):
    url = cast.url("characters:gold", cast.hero)
    form = form_in(client_for(cast.player).get(url), url) | {"direction": "spend", "amount": "10"}
    assert {response.status_code for response in at_once(cast.player, url, [form] * 6)} == {302}
    assert Character.objects.get(pk=cast.hero.pk).gold == 1990_00


def test_one_form_sent_many_times_at_once_rolls_once(cast):
    url = panel_url(cast)
    responses = at_once(cast.player, url, [form_in(client_for(cast.player).get(url), url)] * 6)
    assert {response.url for response in responses} == {cast.campaign.entries.get().get_absolute_url()}

from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from tests.cast import Cast


@pytest.fixture
def cast(db):
    """A d10 campaign with a DM, two players who each have a character, and an outsider."""
    return Cast.gather("d10")


@pytest.fixture
def d20_cast(db):
    return Cast.gather("d20")


@pytest.fixture
def without_the_lock(monkeypatch):
    """For the twin of a race test, which shows that the race is real. On SQLite a transaction is the lock."""
    no_transaction = SimpleNamespace(atomic=nullcontext)
    monkeypatch.setattr("campaign.access.transaction", no_transaction)
    monkeypatch.setattr("campaign.prompts.transaction", no_transaction)

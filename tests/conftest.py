import pytest

from tests.cast import Cast


@pytest.fixture
def cast(db):
    """A d10 campaign with a DM, two players who each have a character, and an outsider."""
    return Cast.gather("d10")


@pytest.fixture
def d20_cast(db):
    return Cast.gather("d20")

import pytest

from tests.d20.table import Table


@pytest.fixture
def table(d20_cast):
    """The hero is a level 3 Elf Ranger with DEX +2 and WIS +2: 15 points, none spent."""
    table = Table(d20_cast)
    table.cast.hero = table.ranger("Ilvane", d20_cast.player)
    return table

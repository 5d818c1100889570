"""Times a large world's import, and a long campaign's export, import and deletion.

    python -m benchmarks.transfer [ROLLS]
    python -m tests.postgres python -m benchmarks.transfer

It works in a scratch data folder. Where DATABASE_URL is set, that must be a scratch database too.
"""

import io
import os
import random
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory, TemporaryFile
from typing import TYPE_CHECKING

import django

if TYPE_CHECKING:
    from campaign.models import Member


@contextmanager
def timed(what: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    print(f"{what:<44}{time.perf_counter() - start:6.2f} s")


def time_a_world(dm: "Member") -> None:
    from campaign.actions import acting
    from campaign.world_import.importing import Options, import_places
    from campaign.world_import.reading import MOST_ROWS, read_places

    rows = (f"{n},Burg {n // 2},State {n % 40},{n * 7919 % 40_000}\n" for n in range(MOST_ROWS))
    file = io.BytesIO(f"Id,Burg,State,Population\n{''.join(rows)}".encode())
    with timed(f"Read {MOST_ROWS:,} settlements"):
        places = read_places(file)
    for what, scale in (("Add them", 100), ("Import them again, unchanged", 100), ("Update them all", 50)):
        with timed(what), acting(dm) as action:
            import_places(action, places, Options(scale))


def roll_many(dm: "Member", count: int) -> None:
    from campaign.actions import acting
    from campaign.engine import Modifier, PoolCheck
    from rolls import log
    from rolls.models import Entry, Kind

    chance = random.Random(1)

    def roll() -> Entry:
        modifiers = (Modifier(1, source="Good light"),) * chance.randint(0, 1)
        check = PoolCheck(chance.randint(2, 6), chance.randint(0, 2), chance.randint(1, 4), modifiers)
        entry = log.draft(action, Kind.CHECK, None, skill, name="Wren Ashby")
        return log.fill(entry, check, check.roll(lambda sides: chance.randint(1, sides)))

    with acting(dm) as action:
        skill = action.campaign.skills.first()
        for _ in range(count // 1_000):
            Entry.objects.bulk_create(roll() for _ in range(1_000))


def time_a_campaign(dm: "Member", rolls: int) -> None:
    from campaign.actions import acting
    from tenday.transfer import deleting, exporting, importing, reading

    roll_many(dm, rolls)
    with TemporaryFile() as file:
        with timed(f"Export {rolls:,} rolls"):
            exporting.write_campaign(dm.campaign_id, file)
        with timed(f"Check the file, of {file.tell() / 2**20:.0f} MB"):
            checked = reading.read_campaign(file)
    with timed("Store it, in one transaction"):
        heir = importing.import_campaign(dm.user, checked)
    with timed("Delete it"), acting(heir) as action:
        action.redraw_pages()
        deleting.delete_campaign(action)


def run(rolls: int = 100_000) -> None:
    from campaign.models import User
    from tenday import campaigns
    from tenday.hosting import startup

    startup.set_up()
    host = User.objects.create(username="benchmark", is_host=True)
    time_a_world(campaigns.start(host, "A wide world"))
    time_a_campaign(campaigns.start(host, "A long story"), rolls)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ.update(TENDAY_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="tenday.settings")
        django.setup()
        run(*map(int, sys.argv[1:]))

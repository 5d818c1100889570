"""The trials. Each starts a fresh server, puts 50 clients on it, and audits the database afterwards."""

import asyncio
import random
import signal
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.stress.client import PATIENCE, Failed
from benchmarks.stress.journal import Deed, Journal, Kind
from benchmarks.stress.playing import under_load
from benchmarks.stress.sites import on_database, scratch_server
from benchmarks.stress.tables import Table
from benchmarks.stress.watching import Page, Roller, opened
from tests.postgres import Postgres
from tests.server import Server

TABLES = 5
LOAD_SECONDS = 15
KILLS = 20
# How many deeds show that the load is running, before and after a mishap.
BUSY = 200
OUTAGE_SECONDS = 3
MOST_SECONDS_TO_RECOVER = 15


@dataclass
class Trial:
    server: Server
    tables: list[Table]
    journal: Journal = field(default_factory=Journal)
    faults: list[str] = field(default_factory=list)
    remark: str = ""

    def load(self) -> AbstractAsyncContextManager[None]:
        return under_load(self.server.port, self.tables, self.journal)

    async def after_more(self, deeds: int) -> None:
        wanted = self.journal.acknowledged.total() + deeds
        async with asyncio.timeout(2 * PATIENCE):
            while self.journal.acknowledged.total() < wanted:  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    def forbid(self, failures: Iterable[Failed]) -> None:
        counts = Counter(map(str, failures))
        self.faults += [f"{failure} ({times} ×)" for failure, times in counts.items()]

    def audit(self) -> None:
        done = self.journal.acknowledged
        untried = set(Kind) - {deed.kind for deed in done}
        self.faults += [f"No {kind} was carried out." for kind in untried]
        self.faults += on_database(self.server, "audit.faults", done, done)


@contextmanager
def _trial(postgres: Postgres | None, *, workers: int = 2) -> Iterator[Trial]:
    """SQLite takes one worker only."""
    url = postgres.url if postgres else ""
    with scratch_server(url, workers=workers if postgres else 1) as server:
        server.start()
        try:
            yield Trial(server, on_database(server, "seeding.seat_tables", TABLES))
        except Exception as error:
            error.add_note(f"The server’s log ends:\n{server.log[-2_000:]}")
            raise


async def all_at_once(postgres: Postgres | None) -> Trial:
    with _trial(postgres) as trial:
        async with trial.load():
            await asyncio.sleep(LOAD_SECONDS)
        trial.forbid(trial.journal.failures)
        trial.audit()
        if not trial.faults:
            trial.faults += on_database(trial.server, "audit.unnoticed_damage", trial.journal.acknowledged)
            trial.remark = "the audit then noticed each of six kinds of damage"
    return trial


async def killed(postgres: Postgres | None) -> Trial:
    with _trial(postgres, workers=1) as trial:
        server, journal = trial.server, trial.journal
        async with trial.load():
            for _ in range(KILLS):
                await trial.after_more(20)
                await asyncio.sleep(random.uniform(0, 0.2))
                await asyncio.to_thread(server.stop, signal.SIGKILL)
                await asyncio.to_thread(server.start)
        trial.forbid(failure for failure in journal.failures if failure.status)
        trial.audit()
        if not journal.resent:
            trial.faults.append("No kill cut a form short.")
        trial.remark = f"at least {journal.had_landed} of those resent had landed"
    return trial


async def database_restarted(postgres: Postgres | None) -> Trial:
    assert postgres
    with _trial(postgres) as trial:
        port = trial.server.port
        rollers = [Roller(port, table, [Page(port, table, table.players[1])]) for table in trial.tables]
        async with opened([page for roller in rollers for page in roller.pages]):
            async with trial.load():
                await trial.after_more(BUSY)
                down_at = time.monotonic()
                await asyncio.to_thread(postgres.stop)
                await asyncio.sleep(OUTAGE_SECONDS)
                await asyncio.to_thread(postgres.start)
                back_at = time.monotonic()
                await trial.after_more(1)
                serving_in = time.monotonic() - back_at
                await trial.after_more(BUSY)
            trial.audit()
            await asyncio.gather(*map(_see_a_live_roll, rollers))
        failures = trial.journal.failures
        trial.forbid(each for each in failures if not down_at < each.at < back_at + MOST_SECONDS_TO_RECOVER)
        trial.remark = f"serving {serving_in:.1f} s after it was back"
    return trial


async def _see_a_live_roll(roller: Roller) -> None:
    """The pages are connected and settled first, so that only a signal can bring them the roll."""
    for page in roller.pages:
        await asyncio.wait_for(page.live.wait(), MOST_SECONDS_TO_RECOVER)
    await roller.open_panel()
    await asyncio.sleep(1)
    await roller.time_a_roll()
    roller.client.close()


async def backed_up(postgres: Postgres | None) -> Trial:
    with _trial(postgres) as trial:
        done, backup = trial.journal.acknowledged, trial.server.data_dir.with_name("backup.sqlite3")
        async with trial.load():
            await trial.after_more(BUSY)
            before = done.copy()
            await asyncio.to_thread(_command, trial.server, "backup", backup)
            trial.remark = f"{done.total() - before.total()} done while the command ran"
        trial.forbid(trial.journal.failures)
        trial.audit()
        trial.faults += _faults_once_restored(postgres, backup, before, done)
    return trial


def _faults_once_restored(
    postgres: Postgres | None, backup: Path, certain: Counter[Deed], possible: Counter[Deed]
) -> list[str]:
    with scratch_server(postgres.url if postgres else "") as heir:
        _command(heir, "restore", backup)
        heir.start()
        return [f"Restored: {fault}" for fault in on_database(heir, "audit.faults", certain, possible)]


def _command(server: Server, *arguments: object) -> None:
    result = server.run(*arguments)
    if result.returncode:
        raise Failed(result.stderr.strip())

"""One server process with 200 tables of 5 browsers: what it holds, and how soon a roll is seen.

    python -m benchmarks.crowd
    python -m tests.postgres python -m benchmarks.crowd

Where DATABASE_URL names a PostgreSQL, a scratch database is made there. Memory is read from Linux's /proc.
"""

import asyncio
import os
import random
import signal
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median, quantiles

import psycopg
import uvloop

from benchmarks.stress.client import Failed
from benchmarks.stress.sites import load_django, on_database, scratch_server
from benchmarks.stress.tables import Table
from benchmarks.stress.watching import Page, Roller, opened
from tenday.hosting.network import allow_many_connections
from tests.server import Server

TABLES = 200
ROLL_EVERY = 10
ROUNDS = 4
# Enough to warm the server and fill the recent log, so that a catch-up has its full size.
WARM_UP_ROLLS = 20
IDLE_ROLLS = 40
IDLE_PAUSE = 0.1


def report_footprint(server: Server, when: str) -> None:
    assert server.process
    process = Path(f"/proc/{server.process.pid}")
    status = dict(line.split(":", 1) for line in (process / "status").read_text().splitlines())
    megabytes = int(status["VmRSS"].removesuffix("kB")) / 1024
    print(f"{when:<28}{megabytes:>7.0f} MB{int(status['Threads']):>10}{_connections(server, process):>23}")


def _connections(server: Server, process: Path) -> int:
    if url := server.env["DATABASE_URL"]:
        with psycopg.connect(url) as database:
            others = "datname = current_database() AND pid <> pg_backend_pid() AND client_port IS NOT NULL"
            return len(database.execute(f"SELECT pid FROM pg_stat_activity WHERE {others}").fetchall())
    return sum(file.resolve().suffix == ".sqlite3" for file in (process / "fd").iterdir())


def processor_seconds(server: Server) -> float:
    assert server.process
    user, system = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


async def idle_delay(roller: Roller) -> float:
    await roller.open_panel()
    delays = []
    for _ in range(WARM_UP_ROLLS + IDLE_ROLLS):
        await asyncio.sleep(IDLE_PAUSE)
        delays.append(await roller.time_a_roll())
    return median(delays[WARM_UP_ROLLS:])


async def play(roller: Roller, first_at: float, failures: list[Failed]) -> list[float]:
    delays = []
    for turn in range(ROUNDS):
        await asyncio.sleep(first_at + turn * ROLL_EVERY - time.monotonic())
        try:
            delays.append(await roller.time_a_roll())
        except Failed as failure:
            failures.append(failure)
    return delays


async def crowd_delays(rollers: Sequence[Roller], failures: list[Failed]) -> list[float]:
    chance, start = random.Random(0), time.monotonic()
    games = [play(roller, start + chance.uniform(0, ROLL_EVERY), failures) for roller in rollers]
    return [delay for delays in await asyncio.gather(*games) for delay in delays]


async def measure(server: Server, tables: Sequence[Table]) -> None:
    port = server.port
    rollers = [Roller(port, table, [Page(port, table, one) for one in table.people]) for table in tables]
    pages = [page for roller in rollers for page in roller.pages]
    first = rollers[0]
    failures: list[Failed] = []

    print(f"{'':<28}{'Memory':>10}{'Threads':>10}{'Database connections':>23}")
    async with opened(first.pages):
        idle = await idle_delay(first)
        report_footprint(server, f"{len(first.pages)} open streams")
        async with opened(pages[len(first.pages) :]):
            report_footprint(server, f"{len(pages):,} open streams")
            for roller in rollers:
                await roller.open_panel()
            before = processor_seconds(server)
            delays = await crowd_delays(rollers, failures)
            busy = (processor_seconds(server) - before) / (ROUNDS * ROLL_EVERY)
            report_footprint(server, "The same, after the rolls")
    for roller in rollers:
        roller.client.close()
    report_delays(idle, delays, failures + [failure for page in pages for failure in page.failures])
    print(f"Keeping up takes the server’s process {busy:.0%} of one core.")


def report_delays(idle: float, delays: Sequence[float], failures: Sequence[Failed]) -> None:
    print(f"{TABLES} tables, each rolling every {ROLL_EVERY} s: {len(delays)} rolls, {len(failures)} errors.")
    for failure in failures[:5]:
        print(f"  {failure}")
    print("From sending a roll until the whole table has it:")
    figures = {
        "One idle table, median": idle,
        "The crowd, median": median(delays),
        "The crowd, 95th percentile": quantiles(delays, n=20)[-1],
        "The crowd, slowest": max(delays),
    }
    for name, seconds in figures.items():
        print(f"{name:<28}{seconds * 1000:>7.1f} ms{seconds / idle:>8.1f} ×")


def run() -> None:
    load_django()
    allow_many_connections()
    url = os.environ.get("DATABASE_URL", "")
    postgres_url = url if url.startswith("postgres") else ""
    print(f"A crowd on one process, with {'PostgreSQL' if postgres_url else 'SQLite'}")
    with scratch_server(postgres_url) as server:
        server.start()
        tables = on_database(server, "seeding.seat_tables", TABLES)
        server.restart()  # A first start also holds the memory that making its tables took.
        uvloop.run(measure(server, tables))


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    run()

"""Runs the trials on both databases, prints a row for each, and fails if any does."""

import argparse
import signal
import sys
import time
import traceback
from collections.abc import Callable, Coroutine
from typing import Any

import uvloop

from benchmarks.stress import trials
from benchmarks.stress.sites import load_django
from tests.postgres import Postgres

Run = Callable[[Postgres | None], Coroutine[Any, Any, trials.Trial]]

TRIALS: dict[str, Run] = {
    "50 clients at once": trials.all_at_once,
    f"Killed {trials.KILLS} times": trials.killed,
    "Database restarted": trials.database_restarted,
    "Backup under load": trials.backed_up,
}
ROW = "{:<12}{:<20}{:>7}{:>9}{:>8}{:>6}{:>9}  {}"
FAULTS_SHOWN = 10


def run_one(name: str, run: Run, postgres: Postgres | None) -> bool:
    database, start = "PostgreSQL" if postgres else "SQLite", time.monotonic()
    try:
        trial = uvloop.run(run(postgres))
    except Exception:
        print(ROW.format(database, name, *"-----", "FAILED: it could not be finished"), flush=True)
        traceback.print_exc()
        return False
    journal = trial.journal
    errors = sum((failure.status or 0) >= 500 for failure in journal.failures)
    counts = (journal.acknowledged.total(), journal.refused, journal.resent, errors)
    verdict = "FAILED" if trial.faults else f"passed; {trial.remark}"
    print(ROW.format(database, name, *counts, round(time.monotonic() - start), verdict), flush=True)
    for fault in trial.faults[:FAULTS_SHOWN]:
        print(f"  {fault}", flush=True)
    return not trial.faults


def run_all(postgres: Postgres | None) -> list[bool]:
    return [
        run_one(name, run, postgres)
        for name, run in TRIALS.items()
        if postgres or run is not trials.database_restarted
    ]


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/stress", description=__doc__)
    only = parser.add_mutually_exclusive_group()
    only.add_argument("--sqlite", action="store_true", help="on SQLite alone")
    only.add_argument("--postgres", action="store_true", help="on a throwaway PostgreSQL alone")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    load_django()

    print(
        ROW.format("Database", "Trial", "Done", "Refused", "Resent", "5xx", "Seconds", "Result"), flush=True
    )
    passed = [] if options.postgres else run_all(None)
    if not options.sqlite:
        with Postgres(durable=True) as postgres:
            passed += run_all(postgres)
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()

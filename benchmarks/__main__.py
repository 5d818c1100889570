"""What scripts/bench runs. Its data lives in a temporary folder, or in the database of DATABASE_URL."""

import argparse
import os
from importlib import import_module
from statistics import median
from tempfile import TemporaryDirectory

import django

PARTS = ("odds", "pages", "writes", "commands", "weight", "crowd")


def time_requests(parts: list[str]) -> None:
    from django.db import connection

    from benchmarks import worlds
    from benchmarks.timing import Timed

    for system in ("d10", "d20"):
        casts = [worlds.build(system, size) for size in (worlds.USUAL, worlds.LARGE)]
        if connection.vendor == "postgresql":
            connection.cursor().execute("ANALYZE")  # As it would have done by itself within a minute.
        for part in parts:
            found = sorted(import_module(f"benchmarks.{part}").run(casts), key=lambda each: -each.floors[0])
            floor = median(each.floor for each in found) * 1000
            print(f"\n== {part}: {system} on {connection.display_name}. The floor is {floor:.2f} ms.")
            print(Timed.HEADING, *found, sep="\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench")
    parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(PARTS)} (default: all)")
    parts = parser.parse_args().parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part called {unknown.pop()}")
    with TemporaryDirectory(prefix="tenday-bench-") as folder:
        os.environ |= {"TENDAY_DATA_DIR": f"{folder}/data", "DJANGO_SETTINGS_MODULE": "tenday.settings"}
        django.setup()
        import_module("tenday.hosting.startup").set_up()
        if requests := [part for part in ("pages", "writes") if part in parts]:
            time_requests(requests)
        for part in parts:
            if part not in requests:
                print(f"\n== {part}", flush=True)
                import_module(f"benchmarks.{part}").run()


if __name__ == "__main__":
    main()

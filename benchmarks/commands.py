"""Imports, exports, backups and restores, at one size and at ten times that."""

import io
from collections.abc import Callable
from pathlib import Path
from tempfile import mkdtemp
from time import perf_counter

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from benchmarks import worlds
from benchmarks.timing import Browser, send
from tests.cast import client_for

SETTLEMENTS_IN_A_FILE = 1_000


def _seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def _command(*arguments: object) -> float:
    return _seconds(lambda: call_command(*map(str, arguments), stdout=io.StringIO()))


def _at(factor: int) -> dict[str, float]:
    folder = Path(mkdtemp(dir=settings.DATA_DIR))
    call_command("flush", interactive=False, verbosity=0)
    cast = worlds.build("d10", worlds.USUAL.times(factor))
    dm, backup, places = client_for(cast.dm), folder / f"backup-{factor}", folder / f"places-{factor}.csv"
    dm.defaults["SERVER_NAME"] = "localhost"
    places.write_text(
        "Name,Population\n" + "".join(f"Place {n},{n}\n" for n in range(factor * SETTLEMENTS_IN_A_FILE))
    )
    file = SimpleUploadedFile("campaign.json", dm.get(cast.url("export_campaign")).getvalue())

    def upload() -> None:
        assert dm.post("/campaigns/import/", {"file": file})["Location"].startswith("/c/")

    return {
        "export a campaign": send(Browser(cast.dm).get(cast.url("export_campaign"))).seconds,
        "export the log as CSV": send(Browser(cast.dm).get(cast.url("rolls:export"))).seconds,
        "import a campaign": _seconds(upload),
        "tenday backup": _command("backup", backup),
        "tenday restore": _command("restore", "--force", backup),
        "tenday import-settlements": _command("import_settlements", places, "--campaign", cast.campaign.pk),
    }


def run() -> None:
    _, usual, tenfold = map(_at, (1, 1, 10))  # The first round only warms the code up.
    print(f"{'':44}{'usual':>10}{'ten times the input':>22}")
    for name, seconds in usual.items():
        print(f"{name:44}{seconds * 1000:7.0f} ms{tenfold[name] / seconds:21.1f}×")

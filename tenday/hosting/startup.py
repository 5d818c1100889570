"""What must be true before Tenday does anything. A second run finds nothing to do."""

import hashlib
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import CommandError
from django.db import connection
from filelock import FileLock, Timeout

from tenday.hosting import copies, data_folder, schema


def set_up() -> None:
    prepare_folder()
    with schema.lock():
        if schema.is_behind(connection):
            if schema.on_sqlite() and schema.holds_tenday(connection):
                copies.keep("before-upgrade")
            schema.migrate(connection)


def prepare_folder() -> None:
    try:
        data_folder.prepare()
    except OSError as error:
        raise CommandError(
            f"The data folder {settings.DATA_DIR} cannot be used ({error.strerror}). "
            "Set TENDAY_DATA_DIR to another."
        ) from error
    settings.SECRET_KEY = data_folder.secret_key()  # On a first run there was none to read before now.


@contextmanager
def sole_use_of_sqlite(refusal: str) -> Iterator[None]:
    """Held by the server, whose live updates would not reach a second one, and by a restore."""
    with ExitStack() as held:
        if schema.on_sqlite():
            try:
                held.enter_context(FileLock(f"{connection.settings_dict['NAME']}.lock", timeout=0))
            except Timeout:
                raise CommandError(refusal) from None
        yield


def collect_static() -> None:
    """Hashing and compressing takes seconds, so it is done only when a file has changed."""
    if not settings.COLLECTED_STATIC:
        return
    stamp = settings.DATA_DIR / "collected-static.stamp"
    current = _static_fingerprint()
    with data_folder.lock():
        if settings.STATIC_ROOT.exists() and stamp.exists() and stamp.read_text() == current:
            return
        stamp.unlink(missing_ok=True)
        _collect_in_another_process()
        stamp.write_text(current)


def _collect_in_another_process() -> None:
    """Compressing takes memory that a process never gives back, and this one may run for months."""
    command = [
        sys.executable,
        "-P",
        "-m",
        "django",
        "collectstatic",
        "--clear",
        "--no-input",
        "--skip-checks",
    ]
    same_code = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run(command, env=same_code, capture_output=True, text=True, check=False)
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2]
        raise CommandError(f"The static files could not be put in {settings.STATIC_ROOT}. {cause}")


def _static_fingerprint() -> str:
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in finder.list([]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    return digest.hexdigest()

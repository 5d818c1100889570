"""What must be true before Tenday does anything. A second run finds nothing to do."""

import hashlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import CommandError, call_command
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
        call_command("collectstatic", interactive=False, clear=True, verbosity=0, skip_checks=True)
        stamp.write_text(current)


def _static_fingerprint() -> str:
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in finder.list([]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    return digest.hexdigest()

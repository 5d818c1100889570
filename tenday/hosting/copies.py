"""The backups that Tenday takes by itself, and its other daily chores."""

import logging
import threading
import time
from pathlib import Path

from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import DatabaseError, connection
from django.utils import timezone

from tenday.hosting import backups, schema
from tenday.sessions import SessionStore

KEPT_OF_EACH_KIND = 7
HOUR = 60 * 60

log = logging.getLogger(__name__)


def folder() -> Path:
    path: Path = settings.DATA_DIR / "backups"
    path.mkdir(exist_ok=True)
    return path


def new_path(kind: str) -> Path:
    return folder() / f"{kind}-{timezone.now():%Y-%m-%d-%H%M%S}.sqlite3"


def keep(kind: str) -> Path:
    """Take a copy, and drop the oldest of its kind."""
    path = new_path(kind)
    backups.write(path)
    others = sorted(set(folder().glob(f"{kind}-*.sqlite3")) - {path}, reverse=True)
    for old in others[KEPT_OF_EACH_KIND - 1 :]:
        old.unlink()
    return path


def do_chores() -> None:
    SessionStore.clear_expired()
    taken_today = any(folder().glob(f"daily-{timezone.now():%Y-%m-%d}-*.sqlite3"))
    if schema.on_sqlite() and not taken_today and get_user_model().objects.exists():
        keep("daily")


def start_chores() -> None:
    threading.Thread(target=_do_chores_hourly, name="chores", daemon=True).start()


def _do_chores_hourly() -> None:
    while True:
        try:
            do_chores()
        except (DatabaseError, OSError) as error:
            log.error("The daily backup and tidying failed, and will be tried again in an hour: %s", error)
        finally:
            connection.close()
        time.sleep(HOUR)

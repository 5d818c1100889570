"""The folder that holds the secret key, the SQLite database and its copies."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

KEY_FILE = "secret-key"
OTHERS_GET_NOTHING = 0o077


def location() -> Path:
    chosen = os.environ.get("TENDAY_DATA_DIR")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("tenday", appauthor=False)


def secret_key() -> str:
    """Empty before `prepare`, so that merely importing the settings writes nothing."""
    if given := os.environ.get("TENDAY_SECRET_KEY"):
        return given
    key_file = location() / KEY_FILE
    return key_file.read_text().strip() if key_file.exists() else ""


def lock() -> FileLock:
    return FileLock(location() / "setup.lock")


def prepare() -> None:
    """Make the folder and its key. Every file this process writes from now on is private to its owner."""
    os.umask(OTHERS_GET_NOTHING)
    location().mkdir(parents=True, exist_ok=True)
    with lock():
        if not secret_key():
            (location() / KEY_FILE).write_text(secrets.token_urlsafe(50))

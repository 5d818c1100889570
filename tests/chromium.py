"""The browser behind Playwright's `page`, `new_context` and `browser` fixtures."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from django.db import connection

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
]
MISSING = "No Chromium is on PATH and none could be installed, so the browser tests cannot run."

# Playwright keeps an event loop in the test's thread, which Django takes for asynchronous code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"


def find_or_install(playwright):
    for name in NAMES:
        if path := shutil.which(name):
            return path
    downloaded = Path(playwright.chromium.executable_path)
    if not downloaded.exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"], check=False)
    return str(downloaded) if downloaded.exists() else None


@pytest.fixture(scope="session")
def playwright(playwright):
    yield playwright
    # Under that loop Django opens a second connection, which would keep the test database from being dropped.
    connection.close()


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, playwright):
    path = find_or_install(playwright)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(MISSING)
    return browser_type_launch_args | {"executable_path": path, "args": OFFLINE}


def pytest_collection_modifyitems(config, items):
    """In a browser, only live updates depend on the database, so only they run on both."""
    if connection.vendor == "sqlite":
        return
    repeats = [
        item for item in items if "browser" in item.fixturenames and not item.get_closest_marker("live")
    ]
    config.hook.pytest_deselected(items=repeats)
    items[:] = [item for item in items if item not in repeats]

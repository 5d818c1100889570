"""The real `tenday serve`, for tests. pytest loads this module as a plugin.

Ask for `server`, build data with the ORM, and point `page` or `httpx` at `server.url`.
"""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import quote

import pytest
from django.db import connection

ROOT = Path(__file__).resolve().parent.parent
PATIENCE = 90


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting until {what}.")
        time.sleep(0.05)
    return result


def database_url(name=None):
    """The address of the database that the ORM is using, or of another on the same PostgreSQL."""
    config = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{quote(config['NAME'])}"
    account = f"{quote(config['USER'], safe='')}:{quote(config['PASSWORD'], safe='')}"
    return f"postgres://{account}@{config['HOST']}:{config['PORT'] or 5432}/{name or config['NAME']}"


class Server:
    """One Tenday, from this tree: its data folder, its database and, once started, its process."""

    def __init__(self, data_dir, database_url="", *, arguments=(), env=None):
        self.data_dir = Path(data_dir)
        self.arguments = arguments
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_file = self.data_dir.with_name(f"{self.data_dir.name}-{self.port}.log")
        self.process = None
        self.env = os.environ | {
            "DATABASE_URL": database_url,
            "DJANGO_SETTINGS_MODULE": "tests.server_settings",
            "PYTHONPATH": str(ROOT),
            "TENDAY_DATA_DIR": str(data_dir),
            **(env or {}),
        }
        self.env.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    @property
    def log(self):
        """Everything that the server has printed."""
        return self.log_file.read_text()

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    def run(self, *arguments):
        """Run another `tenday` command on the same data, to its end."""
        command = [sys.executable, "-m", "tenday", *map(str, arguments)]
        return subprocess.run(
            command, env=self.env, cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE, check=False
        )

    def launch(self):
        command = [sys.executable, "-m", "tenday", "serve", "--port", str(self.port), *self.arguments]
        with self.log_file.open("a") as log:
            self.process = subprocess.Popen(command, env=self.env, cwd=ROOT, stdout=log, stderr=log)

    def start(self):
        if not self.running:
            self.launch()
        try:
            wait_until(self._answers, "the server answers")
        except BaseException:
            self.stop(signal.SIGKILL)
            raise
        return self

    def stop(self, how=signal.SIGTERM):
        if self.running:
            self.process.send_signal(how)
            self.process.wait(PATIENCE)

    def restart(self):
        self.stop()
        self.start()

    def _answers(self):
        if not self.running:
            raise RuntimeError(f"The server stopped:\n{self.log}")
        try:
            with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as probe:
                probe.request("GET", "/healthz")
                return probe.getresponse().status == 200
        except OSError:
            return False


def pytest_configure(config):
    # Loaded now so that its fixtures come after, and override, pytest-playwright's.
    config.pluginmanager.import_plugin("tests.chromium")


@pytest.fixture(scope="session")
def shared_server(django_db_setup, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"), database_url())
    yield server
    server.stop()


@pytest.fixture
def server(shared_server, transactional_db, request):
    """The running server, on the test's database. A test may stop it; the next one finds it running."""
    shared_server.start()
    already_printed = len(shared_server.log)
    browser = request.getfixturevalue("browser") if "browser" in request.fixturenames else None
    yield shared_server
    # An open page would go on asking for data while the tables are emptied.
    for context in browser.contexts if browser else ():
        context.close()
    print(shared_server.log[already_printed:], end="")

"""A real `tenday serve` with production settings, on data that is thrown away afterwards."""

import multiprocessing
import os
import secrets
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

import django
import psycopg
from django.utils.module_loading import import_string

from tests.server import Server

PRODUCTION = {
    "DJANGO_SETTINGS_MODULE": "tenday.settings",
    "TENDAY_COLLECTED_STATIC": "true",
    "TENDAY_DEBUG": "false",
    "TENDAY_URL": "",
}


@contextmanager
def scratch_server(postgres_url: str = "", *, workers: int = 1) -> Iterator[Server]:
    """Not started yet. It gets a database of its own on that PostgreSQL, or else a SQLite file."""
    with (
        TemporaryDirectory(prefix="tenday-stress-") as folder,
        _scratch_database(postgres_url) if postgres_url else nullcontext("") as url,
    ):
        server = Server(Path(folder) / "data", url, arguments=("--workers", str(workers)), env=PRODUCTION)
        try:
            yield server
        finally:
            server.stop()


@contextmanager
def _scratch_database(postgres_url: str) -> Iterator[str]:
    name = f"tenday_stress_{secrets.token_hex(4)}"
    with psycopg.connect(postgres_url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
    try:
        yield urlsplit(postgres_url)._replace(path=f"/{name}").geturl()
    finally:
        with psycopg.connect(postgres_url, autocommit=True) as admin:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


def on_database(server: Server, function: str, *arguments: object) -> Any:
    """Call a function of this package in a new process, since Django serves one database for life."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_call, server.env, function, arguments).result()


def _call(env: dict[str, str], function: str, arguments: tuple[object, ...]) -> Any:
    os.environ.update(env)
    django.setup()
    return import_string(f"{__package__}.{function}")(*arguments)


def load_django() -> None:
    """The clients use Django's addresses and the tests' form reader, but never a database."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tenday.settings")
    django.setup()

"""Backups. One is always a SQLite file, so that it can be migrated and restored into either database."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLiteDatabase
from django.db.models import Model

from tenday.hosting import environment, schema

ROWS_AT_A_TIME = 1_000


def write(destination: Path) -> None:
    """Copy one snapshot of the database. The file appears whole or not at all."""
    if schema.on_sqlite():
        save(connection, destination)
        return
    if schema.is_behind(connection):
        raise CommandError("The database is from an older Tenday. Back it up with that version.")
    with _scratch_file() as path, _opened(path) as copy:
        schema.migrate(copy)
        with schema.snapshot():
            replace_rows(source=connection, target=copy)
        save(copy, destination)


def save(database: BaseDatabaseWrapper, destination: Path) -> None:
    """Write a SQLite database out as one self-contained file."""
    partial = destination.with_name(f"{destination.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        with database.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(partial)])
        with partial.open("rb+") as file:
            os.fsync(file)
        partial.replace(destination)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def checked_copy(backup: Path) -> Iterator[BaseDatabaseWrapper]:
    """A sound, migrated copy of a backup. The backup itself is only read."""
    if not backup.is_file():
        raise CommandError(f"There is no file {backup}.")
    with _scratch_file() as path, _opened(path) as copy:
        try:
            _clone(backup, path)
            _check_and_migrate(copy, str(backup))
        except (sqlite3.Error, DatabaseError) as error:
            raise CommandError(f"{backup} is damaged, or is not a Tenday backup: {error}") from error
        yield copy


def replace_rows(*, source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Make `target` hold exactly the rows of `source`, in one transaction."""
    models = _stored_models()
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(using=target.alias), target.cursor() as cursor:
        for statement in target.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model in models:
            _copy_table(model, source, target)
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _stored_models() -> list[type[Model]]:
    everything = apps.get_models(include_auto_created=True)
    return [model for model in everything if model._meta.managed and not model._meta.proxy]


def _copy_table(model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    # Plain INSERTs, because saving a model would stamp it with the present time.
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    quote = target.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({blanks})"

    stored = model._base_manager.using(source.alias).order_by()
    rows = (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in stored.values_list(*[field.attname for field in fields]).iterator(ROWS_AT_A_TIME)
    )
    with target.cursor() as cursor:
        while batch := list(islice(rows, ROWS_AT_A_TIME)):
            cursor.executemany(insert, batch)


def _clone(backup: Path, path: Path) -> None:
    read_only = f"{backup.resolve().as_uri()}?mode=ro"
    with closing(sqlite3.connect(read_only, uri=True)) as source, closing(sqlite3.connect(path)) as target:
        source.backup(target)


def _check_and_migrate(copy: BaseDatabaseWrapper, name: str) -> None:
    with copy.cursor() as cursor:
        cursor.execute("PRAGMA integrity_check(1)")
        (verdict,) = cursor.fetchone()
    if verdict != "ok":
        raise DatabaseError(" ".join(verdict.split()))
    if not schema.holds_tenday(copy):
        raise CommandError(f"{name} is not a Tenday backup.")
    if schema.is_behind(copy, called=name):
        schema.migrate(copy)
    for model in _stored_models():
        model._base_manager.using(copy.alias).first()  # Fails on a missing table or column.
    copy.check_constraints()


@contextmanager
def _scratch_file() -> Iterator[Path]:
    with TemporaryDirectory(dir=settings.DATA_DIR, prefix="scratch-") as folder:
        yield Path(folder) / "copy.sqlite3"


@contextmanager
def _opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """A scratch SQLite file as a database that the ORM and migrations can use."""
    config = environment.sqlite(path) | {"OPTIONS": {"init_command": "PRAGMA synchronous=OFF"}}
    completed = connections.configure_settings({"default": config})["default"]
    database = SQLiteDatabase(completed, alias=path.parent.name)
    connections[database.alias] = database
    try:
        yield database
    finally:
        database.close()
        del connections[database.alias]

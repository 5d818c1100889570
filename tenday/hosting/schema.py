"""Reaching a database, and bringing its tables up to date."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from tenday.hosting import data_folder

MIGRATION_LOCK = int.from_bytes(b"tenday")
# A connection that only listens would otherwise never learn that the other end has gone.
KEEPALIVES = {"keepalives_idle": 20, "keepalives_interval": 5, "keepalives_count": 3}


def on_sqlite() -> bool:
    return connection.vendor == "sqlite"


def unpooled_connection() -> Any:
    """A PostgreSQL connection of its own. Unlike the pool it fails at once, and says why."""
    import psycopg  # Slow to import, and SQLite has no use for it.

    options = KEEPALIVES | connection.get_connection_params()
    with connection.wrap_database_errors:
        return psycopg.connect(**options, autocommit=True)


@contextmanager
def lock() -> Iterator[None]:
    """Servers that start together take turns, from any number of machines."""
    if on_sqlite():
        with data_folder.lock():
            yield
    else:
        with unpooled_connection() as holder:
            holder.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
            yield


def holds_tenday(database: BaseDatabaseWrapper) -> bool:
    return ("campaign", "0001_initial") in MigrationRecorder(database).applied_migrations()


def is_behind(database: BaseDatabaseWrapper, called: str = "The database") -> bool:
    """Whether it needs migrating. One that is ahead is refused, since this version would damage it."""
    executor = MigrationExecutor(database)
    loader = executor.loader
    if loader.applied_migrations.keys() - loader.disk_migrations.keys():
        raise CommandError(f"{called} comes from a newer Tenday. Upgrade Tenday first.")
    return bool(executor.migration_plan(loader.graph.leaf_nodes()))


def migrate(database: BaseDatabaseWrapper) -> None:
    call_command("migrate", database=database.alias, interactive=False, verbosity=0, skip_checks=True)


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read in the block sees the same moment, and no writer has to wait for it."""
    if connection.in_atomic_block:
        yield
    elif on_sqlite():
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")  # atomic() would take the write lock.
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield

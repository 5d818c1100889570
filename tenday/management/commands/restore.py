import shutil
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.sessions.models import Session
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection
from django.db.backends.base.base import BaseDatabaseWrapper

from tenday.hosting import backups, copies, schema, startup


class Command(BaseCommand):
    help = "Put a backup in place of everything on this server. Stop the server first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a file made by `tenday backup`")
        parser.add_argument("--force", action="store_true", help="replace the data that is here now")

    def handle(self, *args: Any, file: Path, force: bool, **options: Any) -> None:
        startup.prepare_folder()
        with (
            startup.sole_use_of_sqlite("Tenday is running with this database. Stop it, then restore."),
            schema.lock(),
            backups.checked_copy(file) as copy,
        ):
            in_use = _holds_data()
            if in_use and not force:
                raise CommandError("This server already holds data. To replace it all, add --force.")
            # A sign-in that has ended since the backup must not come back.
            Session.objects.using(copy.alias).all().delete()
            replace = _replace_sqlite if schema.on_sqlite() else _replace_postgresql
            former = replace(copy, keep_former=in_use)
        self.stdout.write(f"Restored {file}. Everyone will need to sign in again.")
        if former:
            self.stdout.write(f"What was here before is kept in {former}.")


def _holds_data() -> bool:
    try:
        return schema.holds_tenday(connection) and get_user_model().objects.exists()
    except DatabaseError:
        return True  # Damaged, and perhaps still worth something.


def _replace_sqlite(copy: BaseDatabaseWrapper, *, keep_former: bool) -> Path | None:
    """Swap whole files, which works even when the present one is too damaged to open."""
    database = Path(connection.settings_dict["NAME"])
    incoming = database.with_name(f"{database.name}.restored")
    backups.save(copy, incoming)
    connection.close()
    former = copies.new_path("before-restore") if keep_former else None
    for suffix in ("", "-wal", "-shm"):
        part = Path(f"{database}{suffix}")
        if former and part.exists():
            shutil.copy(part, f"{former}{suffix}")
    for suffix in ("-wal", "-shm"):
        Path(f"{database}{suffix}").unlink(missing_ok=True)
    incoming.replace(database)
    return former


def _replace_postgresql(copy: BaseDatabaseWrapper, *, keep_former: bool) -> Path | None:
    if schema.is_behind(connection):
        schema.migrate(connection)
    former = copies.keep("before-restore") if keep_former else None
    backups.replace_rows(source=copy, target=connection)
    return former

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from tenday.hosting import backups, schema, startup


class Command(BaseCommand):
    help = "Copy every campaign and account into one file. The server may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="for example tenday-backup.sqlite3")
        parser.add_argument("--force", action="store_true", help="replace FILE if it exists")

    def handle(self, *args: Any, file: Path, force: bool, **options: Any) -> None:
        _check_destination(file, force=force)
        nothing_here = CommandError(
            "There is nothing to back up: Tenday has not run with this database. "
            f"Check TENDAY_DATA_DIR (now {settings.DATA_DIR}) and DATABASE_URL."
        )
        if schema.on_sqlite() and not Path(connection.settings_dict["NAME"]).exists():
            raise nothing_here
        startup.prepare_folder()
        with schema.lock():
            if not schema.holds_tenday(connection):
                raise nothing_here
            backups.write(file)
        self.stdout.write(f"Backed up to {file}. It holds everyone's data, so keep it private.")


def _check_destination(file: Path, *, force: bool) -> None:
    if not file.parent.is_dir():
        raise CommandError(f"There is no folder {file.parent}.")
    if not file.exists():
        return
    if not file.is_file():
        raise CommandError(f"{file} is not a file. Give a name such as tenday-backup.sqlite3.")
    if file.resolve() == Path(connection.settings_dict["NAME"]).resolve():
        raise CommandError(f"{file} is the database itself. Give another name.")
    if not force:
        raise CommandError(f"{file} already exists. Give another name, or add --force to replace it.")

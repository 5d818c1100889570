#!/usr/bin/env python
"""Django's own commands, for working on Tenday. Hosts use the `tenday` command."""

import os
import sys
from tempfile import TemporaryDirectory

from django.core.management import execute_from_command_line

from tenday.hosting import data_folder

NEED_NO_DATA = {"check", "help", "--help", "makemigrations"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tenday.settings")
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    with TemporaryDirectory() as scratch:
        if command in NEED_NO_DATA:
            os.environ["TENDAY_DATA_DIR"] = scratch
        data_folder.prepare()
        execute_from_command_line()


if __name__ == "__main__":
    main()

"""The `tenday` command. Its subcommands are the management commands of Tenday's own apps."""

import argparse
import os
import sys
from collections.abc import Sequence
from typing import Any

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError, get_commands, load_command_class
from django.db import DatabaseError

from tenday import __version__
from tenday.hosting import data_folder

OWN_APPS = {"tenday", "campaign", "characters", "rolls", "training"}
DJANGO_OPTIONS = {
    "--force-color",
    "--no-color",
    "--pythonpath",
    "--settings",
    "--traceback",
    "--verbosity",
    "--version",
}
INTERRUPTED = 130


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tenday.settings")
    os.environ.setdefault("TENDAY_COLLECTED_STATIC", "true")
    try:
        django.setup()
        _dispatch(sys.argv[1:])
    except (CommandError, ImproperlyConfigured, OSError) as error:
        sys.exit(f"tenday: {error}")
    except DatabaseError as error:
        sys.exit(f"tenday: The database cannot be used: {str(error).partition(os.linesep)[0]}")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _dispatch(arguments: Sequence[str]) -> None:
    apps = {name.replace("_", "-"): app for name, app in get_commands().items() if app in OWN_APPS}
    if arguments and arguments[0] in apps:
        _run(arguments[0], _load(apps[arguments[0]], arguments[0]), arguments[1:])
    else:
        overview = _overview(apps)
        overview.parse_args(arguments)
        overview.print_help()


def _load(app: str, name: str) -> BaseCommand:
    return load_command_class(app, name.replace("-", "_"))


def _overview(apps: dict[str, str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tenday",
        description="Character sheets, skill rolls and a training tracker. Start with: tenday serve",
        epilog=f"`tenday COMMAND --help` says more. The data folder is {data_folder.location()}",
    )
    parser.add_argument("--version", action="version", version=f"Tenday {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name in sorted(apps, key=lambda name: (name != "serve", name)):
        commands.add_parser(name, help=_load(apps[name], name).help)
    return parser


def _run(name: str, command: BaseCommand, arguments: Sequence[str]) -> None:
    from tenday.hosting import startup  # It needs Django to be set up.

    command.suppressed_base_arguments = DJANGO_OPTIONS
    command.requires_system_checks = []
    parser = command.create_parser("tenday", name)
    parser.called_from_command_line = True
    options = vars(parser.parse_args(arguments))
    if _needs_setting_up(name, options):
        startup.set_up()
    command.execute(*options.pop("args", ()), **options)


def _needs_setting_up(name: str, options: dict[str, Any]) -> bool:
    if name == "import-settlements":
        return options.get("campaign") is not None  # Without one it only reads its file.
    return name not in {"serve", "backup", "restore"}  # These choose their own moment.

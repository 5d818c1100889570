"""The whole permission table, by part."""

from importlib import import_module
from pathlib import Path

TABLES = {
    file.stem: import_module(f"tests.permissions.tables.{file.stem}").ROWS
    for file in sorted(Path(__file__).with_name("tables").glob("*.py"))
}

"""Reading, writing and deleting many rows at once, on either database."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection, models

from tenday.hosting.schema import on_sqlite


def fresh_ids(model: type[models.Model], count: int) -> Sequence[int]:
    """Ids that no row has ever had, in rising order. Insert the rows in the same transaction."""
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if on_sqlite():
            cursor.execute("SELECT COALESCE(MAX(seq), 0) + 1 FROM sqlite_sequence WHERE name = %s", [table])
            (first,) = cursor.fetchone()
            return range(first, first + count)
        cursor.execute("SELECT pg_get_serial_sequence(%s, 'id')", [table])
        cursor.execute("SELECT nextval(%s) FROM generate_series(1, %s)", [cursor.fetchone()[0], count])
        return sorted(number for (number,) in cursor.fetchall())


def insert(model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Values go in as they are. bulk_create() would hold the lock several times as long to prepare them."""
    quote = connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor:
        if on_sqlite():
            cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(columns))})", rows)  # type: ignore[arg-type]
            return
        with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)


def delete(rows: models.QuerySet[Any]) -> None:
    """In one statement. QuerySet.delete() would load every row to look for what depends on it."""
    chosen, values = rows.order_by().values("pk").query.sql_with_params()
    with connection.cursor() as cursor:
        table = connection.ops.quote_name(rows.model._meta.db_table)
        cursor.execute(f"DELETE FROM {table} WHERE id IN ({chosen})", values)

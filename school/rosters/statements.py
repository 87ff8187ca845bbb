"""Bulk writes whose values are all worked out before the write lock is taken.

The ORM builds its SQL inside the transaction, and `bulk_update` takes seconds over a few thousand
rows. One statement run with many sets of values takes a hundredth of that.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Model


class Statement(NamedTuple):
    sql: str
    rows: Sequence[Sequence[Any]]

    def run(self) -> None:
        if self.rows:
            with connection.cursor() as cursor:
                cursor.executemany(self.sql, self.rows)


def insert(
    model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]], *, once: bool = False
) -> Statement:
    """With `once`, a row that is there already is left as it is."""
    names, marks = ", ".join(map(_quote, columns)), ", ".join(["%s"] * len(columns))
    sql = f"INSERT INTO {_table(model)} ({names}) VALUES ({marks})"
    return Statement(sql + " ON CONFLICT DO NOTHING" * once, rows)


def delete(model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> Statement:
    return Statement(f"DELETE FROM {_table(model)} WHERE {_equal(columns, ' AND ')}", rows)


def update(model: type[Model], columns: Sequence[str], objects: Sequence[Model]) -> Statement:
    rows = [[*(getattr(each, column) for column in columns), each.pk] for each in objects]
    return Statement(f"UPDATE {_table(model)} SET {_equal(columns, ', ')} WHERE id = %s", rows)


def _equal(columns: Sequence[str], joiner: str) -> str:
    return joiner.join(f"{_quote(column)} = %s" for column in columns)


def _table(model: type[Model]) -> str:
    return _quote(model._meta.db_table)


def _quote(name: str) -> str:
    return connection.ops.quote_name(name)

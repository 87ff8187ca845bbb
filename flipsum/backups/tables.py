"""Copying every table from one database to another, of either kind."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any
from uuid import uuid4

from django.core.management.color import no_style
from django.db import connections, router, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.state import StateApps
from django.db.models import Model

from flipsum.config.connections import SQLITE

BATCH_ROWS = 2000


@contextmanager
def sqlite_file(path: Path) -> Iterator[str]:
    """Open a scratch file as one more database, and give its alias."""
    alias = f"file-{uuid4()}"
    options = {"init_command": "PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF"}
    wanted = {"default": {"ENGINE": SQLITE, "NAME": path, "OPTIONS": options}}
    connections[alias] = DatabaseWrapper(connections.configure_settings(wanted)["default"], alias)
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias]


class _OnlyDatabase:
    def __init__(self, alias: str) -> None:
        self.alias = alias

    def db_for_read(self, model: type[Model], **hints: Any) -> str:
        return self.alias

    db_for_write = db_for_read


@contextmanager
def routed_to(alias: str) -> Iterator[None]:
    """While migrating a copy: a migration that names no database would change the live one."""
    router.routers.insert(0, only := _OnlyDatabase(alias))
    try:
        yield
    finally:
        router.routers.remove(only)


def copy_tables(apps: StateApps, *, source: str, target: str) -> None:
    """Replace all the target's rows with the source's, in one transaction."""
    models = [m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy]
    database = connections[target]
    with transaction.atomic(using=target), database.cursor() as cursor:
        tables = [model._meta.db_table for model in models]
        for statement in database.ops.sql_flush(no_style(), tables, allow_cascade=True):
            cursor.execute(statement)
        for model in models:
            _copy_rows(model, source, target)
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_rows(model: type[Model], source: str, target: str) -> None:
    # Plain SQL, as saving through the model would stamp rows with the time of the copy.
    database, fields = connections[target], model._meta.concrete_fields
    quote = database.ops.quote_name
    table = f"{quote(model._meta.db_table)} ({', '.join(quote(str(f.column)) for f in fields)})"
    read = model._base_manager.using(source).order_by().values_list(*(f.attname for f in fields))
    rows: Iterator[list[Any]] = (
        [field.get_db_prep_save(value, database) for field, value in zip(fields, row, strict=True)]
        for row in read.iterator(BATCH_ROWS)
    )
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            with database.wrap_database_errors, cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            return
        while batch := list(islice(rows, BATCH_ROWS)):
            cursor.executemany(
                f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(fields))})", batch
            )

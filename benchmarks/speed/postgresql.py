"""The same school and lesson, on a PostgreSQL and a Redis that share the machine."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from unittest.mock import patch

import django
import psycopg
from django.db import connection

from benchmarks.servers import servers
from benchmarks.speed import measures
from benchmarks.speed.schools import DATABASE, school_of, site_in
from benchmarks.speed.tablets import Tablet
from flipsum.backups.tables import copy_tables, sqlite_file
from flipsum.cli.database import open_database
from flipsum.database.schema import Schema


def a_lesson(source: Path, sizes: Sequence[int] | None, seconds: float) -> Iterator[measures.Row]:
    sizes = sizes or [measures.CLASSES]
    folder = school_of(source, classes=max(sizes)).folder
    with (
        servers(durable=True) as (database, broker),
        patch.dict(os.environ, DATABASE_URL=database.url, REDIS_URL=broker.url),
        # Django's settings are read once, so the simulated children need a new process.
        ProcessPoolExecutor(1, get_context("spawn"), django.setup) as process,
    ):
        process.submit(_load, folder).result()
        with psycopg.connect(database.url, autocommit=True) as server:
            server.execute("VACUUM ANALYZE")
            server.execute("CHECKPOINT")
        others = {"PostgreSQL": database.process.pid, "Redis": broker.process.pid}
        for classes in sizes:
            yield from process.submit(_give, folder, classes, seconds, others).result()


def _load(folder: Path) -> None:
    open_database()
    with sqlite_file(folder / DATABASE) as alias:
        copy_tables(Schema().models(), source=alias, target=connection.alias)


def _give(folder: Path, classes: int, seconds: float, others: dict[str, int]) -> list[measures.Row]:
    """The targets are for SQLite, so only an error counts as a miss here."""
    lesson = measures.run_lesson(site_in(folder), Tablet, classes, seconds, others)
    rows = measures.rows_of(lesson, "on the pages, with PostgreSQL and Redis")
    return [row._replace(target="no errors", is_met=not lesson.errors) for row in rows[:1]] + [
        row._replace(target="", is_met=True) for row in rows[1:]
    ]

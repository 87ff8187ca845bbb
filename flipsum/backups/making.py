"""Making a backup, while children play."""

import json
import os
import sqlite3
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.db import connection, transaction
from django.utils import timezone

from flipsum.backups.tables import copy_tables, sqlite_file
from flipsum.database.schema import Schema

FORMAT = 1
MANIFEST, DATABASE = "manifest.json", "flipsum.sqlite3"


def make_backup(path: Path) -> None:
    """Write the database as it stood at one moment. `path` appears whole or not at all."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".flipsum-") as scratch:
        database, archive = Path(scratch, DATABASE), Path(scratch, "backup.zip")
        manifest = {
            "format": FORMAT,
            "flipsum": version("flipsum"),
            "made_at": timezone.now().isoformat(),
        }
        (_snapshot_sqlite if connection.vendor == "sqlite" else _snapshot_postgresql)(database)
        sign_everyone_out(database)
        archive.touch(mode=0o600)
        with archive.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as zipped:
                zipped.writestr(MANIFEST, json.dumps(manifest))
                zipped.write(database, DATABASE)
            file.flush()
            os.fsync(file.fileno())
        archive.replace(path)


def _snapshot_sqlite(path: Path) -> None:
    # It reads in one transaction, which in WAL mode holds up no writer.
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(path)])


def _snapshot_postgresql(path: Path) -> None:
    live = Schema()
    with sqlite_file(path) as copy:
        Schema(copy).build_like(live)
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            copy_tables(live.models(), source="default", target=copy)


def sign_everyone_out(path: Path) -> None:
    with closing(sqlite3.connect(path)) as copy, copy:
        copy.execute("PRAGMA secure_delete=ON")
        if copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'django_session'").fetchone():
            copy.execute("DELETE FROM django_session")

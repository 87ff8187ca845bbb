"""Making a backup, while children play."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.db import connection, transaction
from django.utils import timezone

from flipsum.backups.files import (
    ARCHIVE,
    DATABASE,
    FORMAT,
    MANIFEST,
    SCRATCH_PREFIX,
    Manifest,
    installation_id,
    may_overwrite,
)
from flipsum.backups.tables import copy_tables, routed_to, sqlite_file
from flipsum.database.schema import Schema


class NotABackupError(Exception):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} exists and is not a backup. Choose another name.")


def make_backup(path: Path) -> None:
    """`path` appears whole or not at all, and replaces nothing but an earlier backup."""
    target = Path(os.path.realpath(path))
    if not may_overwrite(path):
        raise NotABackupError(path)
    with draft_backup(target.parent) as draft:
        # Again, as making it may have taken minutes.
        if not may_overwrite(target):
            raise NotABackupError(path)
        draft.replace(target)


@contextmanager
def draft_backup(folder: Path) -> Iterator[Path]:
    """The database as it stood at one moment, in a file for the caller to move into `folder`."""
    with tempfile.TemporaryDirectory(dir=folder, prefix=SCRATCH_PREFIX) as scratch:
        database, archive = Path(scratch, DATABASE), Path(scratch, ARCHIVE)
        manifest = Manifest(FORMAT, version("flipsum"), timezone.now(), installation_id())
        (_snapshot_sqlite if connection.vendor == "sqlite" else _snapshot_postgresql)(database)
        sign_everyone_out(database)
        archive.touch(mode=0o600)
        with archive.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as zipped:
                zipped.writestr(MANIFEST, msgspec.json.encode(manifest))
                zipped.write(database, DATABASE)
            file.flush()
            os.fsync(file.fileno())
        yield archive


def _snapshot_sqlite(path: Path) -> None:
    # It reads in one transaction, which in WAL mode holds up no writer.
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(path)])


def _snapshot_postgresql(path: Path) -> None:
    live = Schema()
    with sqlite_file(path) as copy:
        with routed_to(copy):
            Schema(copy).build_like(live)
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            copy_tables(live.models(), source="default", target=copy)


def sign_everyone_out(path: Path) -> None:
    with closing(sqlite3.connect(path)) as copy, copy:
        copy.execute("PRAGMA secure_delete=ON")
        if copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'django_session'").fetchone():
            copy.execute("DELETE FROM django_session")

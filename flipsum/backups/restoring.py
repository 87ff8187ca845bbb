"""Restoring a backup. The file is checked and upgraded on the side before anything is replaced."""

import json
import shutil
import sqlite3
import tempfile
import zlib
from contextlib import closing
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from flipsum.backups.keeping import Occasion, keep_backup, new_path
from flipsum.backups.making import DATABASE, FORMAT, MANIFEST, sign_everyone_out
from flipsum.backups.tables import copy_tables, sqlite_file
from flipsum.database.schema import NewerDataError, Schema
from privacy.erasure import erased_ids, finish_erasures, write_ledger

MAX_MANIFEST = 64 * 1024
SQLITE_HEADER = b"SQLite format 3\0"


class BadBackupError(Exception):
    """The file cannot be restored, and nothing was changed."""


def restore_backup(path: Path) -> Path | None:
    """Replace the database with the backup's. Returns where what it replaced is kept, if any."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix=".flipsum-") as scratch:
        database = Path(scratch, DATABASE)
        (_copy if _is_database(path) else _unpack)(path, database)
        _check(path, database)
        sign_everyone_out(database)
        with sqlite_file(database) as alias:
            if Schema(alias).is_newer:
                raise NewerDataError(str(path))
            call_command("migrate", database=alias, verbosity=0, skip_checks=True)
            is_sqlite = connection.vendor == "sqlite"
            # Asking SQLite would create a database where there is none to replace.
            if not is_sqlite or Path(connection.settings_dict["NAME"]).exists():
                write_ledger(erased_ids())
            kept = None if is_sqlite else _replace_postgresql(alias)
        if is_sqlite:
            kept = _replace_sqlite(database)
    finish_erasures()
    return kept


def _is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(SQLITE_HEADER)) == SQLITE_HEADER


def _copy(path: Path, database: Path) -> None:
    """The file that an earlier restore set aside. Its latest moves may be in the log beside it."""
    endings = [ending for ending in ("", "-wal") if Path(f"{path}{ending}").exists()]
    _require_room(path, database, sum(Path(f"{path}{end}").stat().st_size for end in endings))
    for ending in endings:
        shutil.copyfile(f"{path}{ending}", f"{database}{ending}")


def _require_room(path: Path, database: Path, size: int) -> None:
    if 2 * size > shutil.disk_usage(database.parent).free:
        raise BadBackupError(f"There is too little free disk to restore {path}.")


def _unpack(path: Path, database: Path) -> None:
    try:
        with ZipFile(path) as zipped:
            with zipped.open(MANIFEST) as manifest:
                if json.loads(manifest.read(MAX_MANIFEST))["format"] > FORMAT:
                    raise NewerDataError(str(path))
            _require_room(path, database, zipped.getinfo(DATABASE).file_size)
            zipped.extract(DATABASE, database.parent)
    except (
        BadZipFile,
        zlib.error,
        EOFError,
        KeyError,
        TypeError,
        ValueError,
        RuntimeError,
    ) as error:
        raise BadBackupError(f"{path} is damaged, or is not a Flipsum backup.") from error


def _check(path: Path, database: Path) -> None:
    try:
        with closing(sqlite3.connect(database)) as copy:
            is_sound = (
                copy.execute("SELECT 1 FROM django_migrations WHERE app = 'school'").fetchone()
                and copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
                and not copy.execute("PRAGMA foreign_key_check").fetchone()
            )
    except sqlite3.DatabaseError:
        is_sound = False
    if not is_sound:
        raise BadBackupError(f"The database in {path} is damaged, or is not Flipsum's.")


def _replace_sqlite(database: Path) -> Path | None:
    # The old files are moved rather than read, as they may be the damaged ones.
    live = Path(connection.settings_dict["NAME"])
    connection.close()
    kept = new_path(Occasion.BEFORE_RESTORE, ".sqlite3") if live.exists() else None
    for ending in ("", "-wal", "-shm"):
        if (old := Path(f"{live}{ending}")).exists():
            if kept:
                Path(shutil.move(old, f"{kept}{ending}")).touch()
            else:
                old.unlink()
    database.replace(live)
    return kept


def _replace_postgresql(source: str) -> Path | None:
    live = Schema()
    if live.is_newer:
        raise NewerDataError("The database")
    kept = keep_backup(Occasion.BEFORE_RESTORE) if live.applied else None
    call_command("migrate", verbosity=0, skip_checks=True)
    copy_tables(Schema().models(), source=source, target="default")
    return kept

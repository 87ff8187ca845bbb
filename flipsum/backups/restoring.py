"""Restoring a backup. The file is checked and upgraded on the side before anything is replaced."""

import json
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.models import QuerySet

from flipsum.backups.files import (
    DATABASE,
    FORMAT,
    MANIFEST,
    MAX_MANIFEST,
    SCRATCH_PREFIX,
    SQLITE_ENDINGS,
    ZIP_ERRORS,
    Manifest,
    is_database,
    manifest_of,
)
from flipsum.backups.index import add_to_index
from flipsum.backups.keeping import Occasion, keep_backup, reserve_path
from flipsum.backups.making import sign_everyone_out
from flipsum.backups.tables import copy_tables, routed_to, sqlite_file
from flipsum.database.schema import NewerDataError, Schema
from flipsum.models import ClockJump, Job, JobRun
from privacy import ledger, revocations
from privacy.erasure import erased_ids, finish_erasures
from privacy.grants import record_all_grants
from privacy.retention import restart_warnings


class BadBackupError(Exception):
    """The file cannot be restored, and nothing was changed."""


@dataclass(frozen=True)
class Restored:
    # Where what it replaced is kept.
    kept: Path | None
    erased: int
    revoked: list[revocations.Revocation]
    # Whether there was a ledger or a database to say what has happened since the backup.
    had_history: bool


def restore_backup(path: Path, *, revive: bool = False) -> Restored:
    """Replace the database with the backup's. `revive` gives back access revoked since."""
    is_sqlite = connection.vendor == "sqlite"
    folder = _live_file().parent if is_sqlite else settings.DATA_DIR
    with tempfile.TemporaryDirectory(dir=folder, prefix=SCRATCH_PREFIX) as scratch:
        database, manifest = Path(scratch, DATABASE), manifest_of(path)
        (_copy if is_database(path) else _unpack)(path, database)
        _check(path, database)
        sign_everyone_out(database)
        with sqlite_file(database) as alias:
            if Schema(alias).is_newer:
                raise NewerDataError(str(path))
            with routed_to(alias):
                call_command("migrate", database=alias, verbosity=0, skip_checks=True)
            # Asking SQLite would create a database where there is none to replace.
            is_new = is_sqlite and not _live_file().exists()
            replaced = revocations.Replaced() if is_new else _read_history(alias, manifest)
            had_history = bool(replaced.access) or (settings.DATA_DIR / ledger.LEDGER).exists()
            revocations.mark_revoked(alias, revive=revive)
            _carry_over_job_times(alias, is_new=is_new)
            kept = None if is_sqlite else _replace_postgresql(alias)
        if is_sqlite:
            kept = _replace_sqlite(database)
    erased = finish_erasures()
    revoked = revocations.enforce(replaced)
    record_all_grants()
    # A leaver may have been brought back since, just before their erasure.
    restart_warnings()
    if manifest:
        JobRun.note(Job.RESTORE, manifest.made_at)
    return Restored(kept, erased, revoked, had_history)


def _live_file() -> Path:
    return Path(connection.settings_dict["NAME"]).resolve()


def _read_history(backup: str, manifest: Manifest | None) -> revocations.Replaced:
    """Put in the ledger whatever the database knows of erasures and revocations."""
    ledger.write_erasures(erased_ids())
    with suppress(DatabaseError):
        if not ((live := Schema()).is_newer or live.is_behind):
            record_all_grants()
    replaced = revocations.read_replaced()
    with suppress(DatabaseError):
        # A database that came from an earlier backup than this one did not grow from this one.
        restored_to = JobRun.last(Job.RESTORE)
        if manifest and (restored_to is None or manifest.made_at <= restored_to):
            revocations.infer_revocations(backup, replaced)
    return replaced


def _carry_over_job_times(backup: str, *, is_new: bool) -> None:
    """They describe the machine, which a restore does not turn back.

    The backup's own would look like a jump of the clock, and would bring another nightly backup,
    so that each old backup that was tried would push a still older one out.
    """
    tables: list[QuerySet[Any]] = [JobRun.objects.exclude(job=Job.RESTORE), ClockJump.objects.all()]
    for rows in tables:
        rows.using(backup).delete()
        if not is_new:
            with suppress(DatabaseError):
                rows.using(backup).bulk_create(rows)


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
    except ZIP_ERRORS as error:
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
    live = _live_file()
    connection.close()
    kept = reserve_path(Occasion.BEFORE_RESTORE, ".sqlite3") if live.exists() else None
    for ending in SQLITE_ENDINGS:
        if (old := Path(f"{live}{ending}")).exists():
            if kept:
                Path(shutil.move(old, f"{kept}{ending}")).touch()
            else:
                old.unlink()
    database.replace(live)
    if kept:
        add_to_index(kept)
    return kept


def _replace_postgresql(source: str) -> Path | None:
    live = Schema()
    if live.is_newer:
        raise NewerDataError("The database")
    kept = keep_backup(Occasion.BEFORE_RESTORE) if live.applied else None
    call_command("migrate", verbosity=0, skip_checks=True)
    copy_tables(Schema().models(), source=source, target="default")
    return kept

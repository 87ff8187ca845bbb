"""Whether something in the backup folder is this installation's, judged by what it holds."""

import re
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from uuid import UUID
from zipfile import ZipFile

from django.conf import settings

from flipsum.backups import files
from flipsum.backups.keeping import AUTOMATIC_NAME
from privacy.erasure import erased_ids
from school.models import User

SCRATCH_NAME = re.compile(rf"{re.escape(files.SCRATCH_PREFIX)}\w{{8}}")
SCRATCH_FILES = {files.ARCHIVE, files.DATABASE, f"{files.DATABASE}-journal"}
# How a write-ahead log starts, and how its index does in either byte order.
LOG_HEADERS = (b"\x37\x7f\x06", b"\x18\xe2\x2d", b"\x00\x2d\xe2")


def is_plain_file(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()


def is_own_backup(path: Path) -> bool:
    """The name says only that it is automatic: one made by hand is the school's to delete."""
    if not (AUTOMATIC_NAME.fullmatch(path.name) and is_plain_file(path)):
        return False
    manifest = files.manifest_of(path)
    if manifest and manifest.installation:
        return manifest.installation == files.installation_id()
    # 0.1.0 did not say whose a backup is. Outside the data folder, its people must show that.
    is_in_data_folder = path.resolve().is_relative_to(settings.DATA_DIR.resolve())
    try:
        if manifest:
            return is_in_data_folder or _are_ours(_people_in_backup(path))
        people = _people_in(path)
        # Its people may all be in its log, which is not read.
        return is_in_data_folder or (bool(people) and _are_ours(people))
    except (OSError, sqlite3.DatabaseError, *files.ZIP_ERRORS):
        return False


def logs_of(database: Path) -> list[Path]:
    """SQLite's own files beside a database that a restore set aside."""
    found = []
    for ending in files.SQLITE_ENDINGS[1:]:
        if is_plain_file(path := Path(f"{database}{ending}")):
            with path.open("rb") as file:
                if file.read(3) in (b"", *LOG_HEADERS):
                    found.append(path)
    return found


def is_scratch_folder(path: Path) -> bool:
    """Where a backup is being made, or was when its process was killed."""
    try:
        return (
            bool(SCRATCH_NAME.fullmatch(path.name))
            and not path.is_symlink()
            and files.is_database(path / files.DATABASE)
            and all(file.name in SCRATCH_FILES and is_plain_file(file) for file in path.iterdir())
        )
    except OSError:
        return False


def _are_ours(people: set[UUID]) -> bool:
    """One with nobody in it was made before a school was set up, and is no loss to anyone."""
    known = {*User.objects.values_list("uid", flat=True), *erased_ids()}
    return not people or not people.isdisjoint(known)


def _people_in_backup(path: Path) -> set[UUID]:
    with ZipFile(path) as zipped, tempfile.NamedTemporaryFile(dir=settings.DATA_DIR) as copy:
        if 2 * zipped.getinfo(files.DATABASE).file_size > shutil.disk_usage(copy.name).free:
            raise OSError("There is too little free disk to look inside it.")
        with zipped.open(files.DATABASE) as database:
            shutil.copyfileobj(database, copy)
        copy.flush()
        return _people_in(Path(copy.name))


def _people_in(database: Path) -> set[UUID]:
    # As immutable, so that SQLite writes nothing in or beside a file that may be someone else's.
    with closing(sqlite3.connect(f"{database.as_uri()}?immutable=1", uri=True)) as copy:
        return {UUID(uid) for (uid,) in copy.execute("SELECT uid FROM school_user")}

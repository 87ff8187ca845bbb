"""The backups that the site makes by itself, in the backup folder."""

import os
import re
import shutil
from contextlib import suppress
from datetime import timedelta
from enum import StrEnum
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from flipsum.backups.files import SQLITE_ENDINGS
from flipsum.backups.index import add_to_index
from flipsum.backups.making import draft_backup

STAMP = "%Y%m%d-%H%M%S"
DATABASE_BYTES = {
    "sqlite": "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
    "postgresql": "SELECT pg_database_size(current_database())",
}


class Occasion(StrEnum):
    NIGHTLY = "nightly"
    BEFORE_MIGRATION = "before-migration"
    BEFORE_RESTORE = "before-restore"


AUTOMATIC_NAME = re.compile(rf"({'|'.join(Occasion)})-(?P<stamp>\d{{8}}-\d{{6}})\.(zip|sqlite3)")


def backup_folder() -> Path:
    settings.BACKUP_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    return Path(settings.BACKUP_DIR)


def reserve_path(occasion: Occasion, suffix: str = ".zip") -> Path:
    """Create an empty file under a free name, which another installation then cannot take."""
    folder, moment = backup_folder(), timezone.now()
    while True:
        path = folder / f"{occasion}-{moment:{STAMP}}{suffix}"
        if not any(os.path.lexists(f"{path}{ending}") for ending in SQLITE_ENDINGS):
            with suppress(FileExistsError):
                path.touch(mode=0o600, exist_ok=False)
                return path
        moment += timedelta(seconds=1)


def keep_backup(occasion: Occasion, *, follows_jump: bool = False) -> Path:
    with draft_backup(backup_folder()) as draft:
        path = draft.replace(reserve_path(occasion))
    add_to_index(path, follows_jump=follows_jump)
    return path


def has_room() -> bool:
    """For a copy of the database and its zip. A backup that filled the disk would stop play."""
    with connection.cursor() as cursor:
        cursor.execute(DATABASE_BYTES[connection.vendor])
        return bool(shutil.disk_usage(backup_folder()).free > 1.5 * cursor.fetchone()[0])

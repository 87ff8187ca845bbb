"""The backups that the site makes by itself, in the data folder's backups/."""

import shutil
import time
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from flipsum.backups.making import make_backup

# Backups that no newer one pushes out must not keep an erased child for ever.
KEEP_OTHERS = timedelta(days=30)
STAMP = "%Y%m%d-%H%M%S"
DATABASE_BYTES = {
    "sqlite": "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
    "postgresql": "SELECT pg_database_size(current_database())",
}


class Occasion(StrEnum):
    NIGHTLY = "nightly"
    BEFORE_MIGRATION = "before-migration"
    BEFORE_RESTORE = "before-restore"


def new_path(occasion: Occasion, suffix: str = ".zip") -> Path:
    settings.BACKUP_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    while (path := settings.BACKUP_DIR / f"{occasion}-{timezone.now():{STAMP}}{suffix}").exists():
        time.sleep(1)
    return Path(path)


def keep_backup(occasion: Occasion) -> Path:
    path = new_path(occasion)
    make_backup(path)
    return path


def has_room() -> bool:
    """For a copy of the database and its zip. A backup that filled the disk would stop play."""
    settings.BACKUP_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    with connection.cursor() as cursor:
        cursor.execute(DATABASE_BYTES[connection.vendor])
        return bool(shutil.disk_usage(settings.BACKUP_DIR).free > 1.5 * cursor.fetchone()[0])


def rotate() -> None:
    """Keep the latest nightly backups, and the others for a month."""
    nightly = f"{Occasion.NIGHTLY}-*.zip"
    lives = {"before-*": KEEP_OTHERS, ".flipsum-*": timedelta(days=1)}
    if settings.KEEP_BACKUPS:
        for old in sorted(settings.BACKUP_DIR.glob(nightly))[: -settings.KEEP_BACKUPS]:
            old.unlink()
    else:
        lives[nightly] = KEEP_OTHERS
    for pattern, life in lives.items():
        for old in settings.BACKUP_DIR.glob(pattern):
            if datetime.fromtimestamp(old.stat().st_mtime, UTC) < timezone.now() - life:
                shutil.rmtree(old) if old.is_dir() else old.unlink()

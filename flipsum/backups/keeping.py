"""The backups that the site makes by itself, in the data folder's backups/."""

import shutil
import time
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from flipsum.backups.making import make_backup

# Backups made before a migration or a restore. They must not keep an erased child for ever.
KEEP_OTHERS = timedelta(days=30)
STAMP = "%Y%m%d-%H%M%S"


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


def rotate() -> None:
    """Keep the latest nightly backups, and the others for a month."""
    # With nightly backups turned off, those made earlier are left for the school to delete.
    for old in sorted(settings.BACKUP_DIR.glob(f"{Occasion.NIGHTLY}-*.zip"))[
        : -settings.KEEP_BACKUPS
    ]:
        old.unlink()
    for pattern, life in (("before-*", KEEP_OTHERS), (".flipsum-*", timedelta(days=1))):
        for old in settings.BACKUP_DIR.glob(pattern):
            if datetime.fromtimestamp(old.stat().st_mtime, UTC) < timezone.now() - life:
                shutil.rmtree(old) if old.is_dir() else old.unlink()

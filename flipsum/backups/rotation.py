"""Deleting old automatic backups: only this installation's, and never by the clock alone."""

import logging
import shutil
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from flipsum.backups.index import IndexEntry, digest_of, editing_index, read_index
from flipsum.backups.keeping import AUTOMATIC_NAME, STAMP, Occasion, backup_folder
from flipsum.backups.ownership import is_own_backup, is_plain_file, is_scratch_folder, logs_of

logger = logging.getLogger(__name__)

# Backups that no newer one pushes out must not keep an erased child for ever.
KEEP_OTHERS, KEEP_OTHERS_RUNNING_DAYS = timedelta(days=30), 20
KEEP_SCRATCH_RUNNING_DAYS = 2


def rotate() -> None:
    """Keep the latest nightly backups, and the others for a month."""
    folder = backup_folder()
    with editing_index() as entries:
        entries[:] = [entry for entry in entries if entry.path.exists()]
        _insert_by_age(entries, _unlisted(folder, {entry.name for entry in entries}))
        for entry in _expired(entries):
            try:
                _delete(entry)
            except OSError as error:
                logger.error("Cannot delete the old backup %s: %s.", entry.name, error.strerror)
            else:
                entries.remove(entry)


def age_backups() -> None:
    with editing_index() as entries:
        for entry in entries:
            entry.days += 1


def count_unlisted() -> int:
    """Files that are named like automatic backups, and that rotation leaves alone."""
    try:
        names = {path.name for path in settings.BACKUP_DIR.iterdir()}
    except OSError:
        return 0
    names -= {entry.name for entry in read_index()}
    return sum(bool(AUTOMATIC_NAME.fullmatch(name)) for name in names)


def _unlisted(folder: Path, listed: set[str]) -> list[IndexEntry]:
    """Ours, but made by 0.1.0, on another of the site's machines, or before the index was lost."""
    found = []
    for path in sorted(folder.iterdir()):
        if path.name in listed:
            continue
        if is_own_backup(path):
            found.append(IndexEntry(path.name, digest_of(path)))
        elif is_scratch_folder(path):
            found.append(IndexEntry(path.name))
    return found


def _insert_by_age(entries: list[IndexEntry], found: list[IndexEntry]) -> None:
    """Only its name says when each was made. One that is dated ahead counts as the oldest."""
    now = f"{timezone.now():{STAMP}}"
    for new in sorted(found, key=_stamp):
        if _stamp(new) <= now:
            earlier = [n for n, entry in enumerate(entries, 1) if _stamp(entry) <= _stamp(new)]
            entries.insert(max(earlier, default=0), new)
    entries[:0] = [new for new in found if _stamp(new) > now]


def _stamp(entry: IndexEntry) -> str:
    return name["stamp"] if (name := AUTOMATIC_NAME.fullmatch(entry.name)) else ""


def _expired(entries: list[IndexEntry]) -> list[IndexEntry]:
    nightly = [
        entry
        for entry in entries
        if settings.KEEP_BACKUPS and entry.name.startswith(Occasion.NIGHTLY)
    ]
    # Each jump of the clock brings a backup. A day of jumps must not push out all earlier days.
    repeats = [entry for entry in nightly if entry.follows_jump and not entry.days][1:-1]
    pushed_out = [entry for entry in nightly if entry not in repeats][: -settings.KEEP_BACKUPS]
    return [*repeats, *pushed_out, *(e for e in entries if e not in nightly and _is_old(e))]


def _is_old(entry: IndexEntry) -> bool:
    if not entry.digest:
        return entry.days >= KEEP_SCRATCH_RUNNING_DAYS
    # One that is dated far ahead was made under a wrong clock, and must not wait for that date.
    age = abs(timezone.now().timestamp() - entry.path.stat().st_mtime)
    return entry.days >= KEEP_OTHERS_RUNNING_DAYS and age > KEEP_OTHERS.total_seconds()


def _delete(entry: IndexEntry) -> None:
    """Whatever has taken its name since it was listed is left alone."""
    path = entry.path
    if is_scratch_folder(path):
        shutil.rmtree(path)
    elif is_plain_file(path) and digest_of(path) == entry.digest:
        for file in *logs_of(path), path:
            file.unlink()

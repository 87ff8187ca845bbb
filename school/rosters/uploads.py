"""Where an upload waits between its preview and its import.

It can hold birth dates and parents' names. So it is a file, which is gone once deleted, and not a
row, which would linger in the database's free pages and in backups.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from uuid import UUID

import msgspec
from django.conf import settings

from school.rosters.reading.files import File


def _folder() -> Path:
    return Path(settings.DATA_DIR, "uploads")


def keep(job_id: UUID, files: Sequence[File]) -> None:
    _folder().mkdir(mode=0o700, exist_ok=True)
    (_folder() / job_id.hex).write_bytes(msgspec.msgpack.encode(files))


def load(job_id: UUID) -> list[File]:
    """Raises FileNotFoundError once it is deleted."""
    return msgspec.msgpack.decode((_folder() / job_id.hex).read_bytes(), type=list[File])


def delete(job_id: UUID) -> None:
    (_folder() / job_id.hex).unlink(missing_ok=True)


def delete_older(than: datetime) -> None:
    """Catches those whose import is gone, as after a restore."""
    for path in _folder().glob("*"):
        with suppress(FileNotFoundError):
            if path.stat().st_mtime < than.timestamp():
                path.unlink()

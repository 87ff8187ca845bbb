"""Where an upload waits between its preview and its import.

It can hold birth dates and parents' names, so it stays out of the database and its backups. It is
a file in the data folder or, where machines share a Redis, an entry there.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from uuid import UUID

import msgspec
from django.conf import settings
from django.core.cache import cache, caches
from django.core.cache.backends.redis import RedisCache
from django.utils import timezone

from school.rosters.reading.files import File

LIFE = timedelta(hours=1)


def _is_in_redis() -> bool:
    return isinstance(caches["default"], RedisCache)


def _folder() -> Path:
    return Path(settings.DATA_DIR, "uploads")


def keep(job_id: UUID, files: Sequence[File]) -> None:
    packed = msgspec.msgpack.encode(files)
    if _is_in_redis():
        cache.set(f"upload:{job_id}", packed, LIFE.total_seconds())
    else:
        _folder().mkdir(mode=0o700, exist_ok=True)
        (_folder() / job_id.hex).write_bytes(packed)


def load(job_id: UUID) -> list[File]:
    """Raises FileNotFoundError once it is deleted."""
    if not _is_in_redis():
        packed = (_folder() / job_id.hex).read_bytes()
    elif (packed := cache.get(f"upload:{job_id}")) is None:
        raise FileNotFoundError(job_id)
    return msgspec.msgpack.decode(packed, type=list[File])


def delete(job_id: UUID) -> None:
    if _is_in_redis():
        cache.delete(f"upload:{job_id}")
    else:
        (_folder() / job_id.hex).unlink(missing_ok=True)


def delete_expired() -> None:
    """Redis does this for itself."""
    for path in _folder().glob("[0-9a-f]" * 32):
        with suppress(FileNotFoundError):
            # Or as far ahead, if the clock has gone back since.
            if abs(timezone.now().timestamp() - path.stat().st_mtime) > LIFE.total_seconds():
                path.unlink()

"""Where an upload waits for its import, and with a large one its preview.

They can hold birth dates and parents' names, so they stay out of the database and its backups. Each
is a file in the data folder or, where machines share a Redis, an entry there.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from uuid import UUID, uuid4, uuid5

import msgspec
from django.conf import settings
from django.core.cache import BaseCache, caches
from django.utils import timezone

from school.models import RosterImport
from school.rosters.previews import Preview, Unreadable
from school.rosters.reading.files import File

TIME_TO_LIVE = timedelta(hours=1)
# Not the default cache, which falls back on memory that no other process can see.
CACHE = "uploads"


class UnreachableError(Exception):
    """Redis does not answer."""


def keep(job_id: UUID, files: Sequence[File]) -> None:
    _write(job_id, msgspec.msgpack.encode(files), TIME_TO_LIVE)


def load(job_id: UUID) -> list[File]:
    """Raises FileNotFoundError once it is deleted."""
    return msgspec.msgpack.decode(_read(job_id), type=list[File])


def keep_preview(job: RosterImport, preview: Preview | Unreadable) -> None:
    life = job.created_at + TIME_TO_LIVE - timezone.now()
    _write(_preview_key(job.pk), msgspec.msgpack.encode(preview), min(life, TIME_TO_LIVE))


def load_preview(job_id: UUID) -> Preview | Unreadable | None:
    # One that another version wrote may not decode, and is made again.
    with suppress(FileNotFoundError, msgspec.DecodeError):
        packed = _read(_preview_key(job_id))
        preview: Preview | Unreadable = msgspec.msgpack.decode(packed, type=Preview | Unreadable)
        return preview
    return None


def delete(job_id: UUID) -> None:
    for key in job_id, _preview_key(job_id):
        if CACHE in settings.CACHES:
            # It expires anyway.
            with suppress(UnreachableError), _redis() as redis:
                redis.delete(f"upload:{key}")
        else:
            (_folder() / key.hex).unlink(missing_ok=True)


def delete_expired() -> None:
    """Redis does this for itself."""
    for path in _folder().glob("[0-9a-f]" * 32):
        with suppress(FileNotFoundError):
            # Or as far ahead, if the clock has gone back since.
            if (
                abs(timezone.now().timestamp() - path.stat().st_mtime)
                > TIME_TO_LIVE.total_seconds()
            ):
                path.unlink()


def _preview_key(job_id: UUID) -> UUID:
    return uuid5(job_id, "preview")


def _folder() -> Path:
    return Path(settings.DATA_DIR, "uploads")


@contextmanager
def _redis() -> Iterator[BaseCache]:
    # Here, so that a site without Redis does not load its client into every process.
    from redis import RedisError

    try:
        yield caches[CACHE]
    except RedisError as error:
        raise UnreachableError from error


def _write(key: UUID, packed: bytes, life: timedelta) -> None:
    if CACHE in settings.CACHES:
        with _redis() as redis:
            redis.set(f"upload:{key}", packed, life.total_seconds())
        return
    _folder().mkdir(mode=0o700, exist_ok=True)
    # Renamed into place, as another process may be reading the last one.
    draft = _folder() / uuid4().hex
    try:
        draft.write_bytes(packed)
        draft.replace(_folder() / key.hex)
    finally:
        draft.unlink(missing_ok=True)


def _read(key: UUID) -> bytes:
    if CACHE not in settings.CACHES:
        return (_folder() / key.hex).read_bytes()
    with _redis() as redis:
        packed: bytes | None = redis.get(f"upload:{key}")
    if packed is None:
        raise FileNotFoundError(key)
    return packed

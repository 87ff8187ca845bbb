"""The list of this installation's automatic backups, oldest first. Only these are ever deleted.

It is a file in the data folder, because a restore would turn a table back.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from django.conf import settings

from flipsum.database.locks import folder_lock

INDEX = "backups.json"


class IndexEntry(msgspec.Struct):
    name: str
    # Of the file's bytes. A scratch folder has none.
    digest: str = ""
    # Running days since it was listed.
    days: int = 0
    follows_jump: bool = False

    @property
    def path(self) -> Path:
        return Path(settings.BACKUP_DIR, self.name)


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def read_index() -> list[IndexEntry]:
    """A list that is lost or damaged is empty, and rotation fills it again."""
    try:
        return msgspec.json.decode((settings.DATA_DIR / INDEX).read_bytes(), type=list[IndexEntry])
    except (FileNotFoundError, msgspec.DecodeError):
        return []


@contextmanager
def editing_index() -> Iterator[list[IndexEntry]]:
    with folder_lock("backups"):
        entries = read_index()
        yield entries
        draft = settings.DATA_DIR / f"{INDEX}.draft"
        draft.write_bytes(msgspec.json.encode(entries))
        draft.replace(settings.DATA_DIR / INDEX)


def add_to_index(path: Path, *, follows_jump: bool = False) -> None:
    new = IndexEntry(path.name, digest_of(path), follows_jump=follows_jump)
    with editing_index() as entries:
        entries[:] = [*(entry for entry in entries if entry.name != new.name), new]

"""What a backup looks like, so that Flipsum can tell its own files from anyone else's."""

import zlib
from datetime import datetime
from pathlib import Path
from typing import Annotated
from zipfile import BadZipFile, ZipFile

import msgspec
from django.db import connection
from django.utils.crypto import salted_hmac

FORMAT = 1
MANIFEST, DATABASE, ARCHIVE = "manifest.json", "flipsum.sqlite3", "backup.zip"
SCRATCH_PREFIX = ".flipsum-"
MAX_MANIFEST = 64 * 1024
SQLITE_HEADER = b"SQLite format 3\0"
# The endings of a SQLite database's files: itself, its write-ahead log and that log's index.
SQLITE_ENDINGS = ("", "-wal", "-shm")
ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError)


class Manifest(msgspec.Struct):
    format: int
    flipsum: str
    made_at: Annotated[datetime, msgspec.Meta(tz=True)]
    # 0.1.0 wrote none.
    installation: str = ""


def installation_id() -> str:
    """The same on each of a site's machines, and different for a copy of the site."""
    database = f"{connection.settings_dict['HOST']}/{connection.settings_dict['NAME']}"
    return salted_hmac("flipsum.backups", database, algorithm="sha256").hexdigest()[:32]


def manifest_of(path: Path) -> Manifest | None:
    """None unless the file is a backup, with nothing else in it."""
    try:
        with ZipFile(path) as zipped, zipped.open(MANIFEST) as manifest:
            if sorted(zipped.namelist()) != [DATABASE, MANIFEST]:
                return None
            return msgspec.json.decode(manifest.read(MAX_MANIFEST), type=Manifest)
    except (OSError, msgspec.DecodeError, *ZIP_ERRORS):
        return None


def is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(SQLITE_HEADER)) == SQLITE_HEADER


def may_overwrite(path: Path) -> bool:
    """Whether a backup written here would destroy nothing but an earlier backup."""
    if not path.exists():
        return True
    return path.is_file() and (not path.stat().st_size or manifest_of(path) is not None)

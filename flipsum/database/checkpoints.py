"""Copying SQLite's write-ahead log into the database, on versions with the WAL-reset bug.

There, a writer that starts the log afresh just as a checkpoint begins can lose committed rows:
https://sqlite.org/wal.html#walresetbug. Any connection's automatic checkpoint can meet that race.
So those are put off, and `flipsum serve` makes checkpoints that no writer can race.
"""

import logging
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

logger = logging.getLogger(__name__)

CHECKPOINT_SECONDS = 2
# About 400 MB. It bounds the log where `flipsum serve` is not running.
AUTOMATIC_AFTER_PAGES = 100_000
LONG_LOG_BYTES = 200 * 1024**2


def has_reset_bug(version: tuple[int, ...] = sqlite3.sqlite_version_info) -> bool:
    is_backported = (3, 44, 6) <= version < (3, 45) or (3, 50, 7) <= version < (3, 51)
    return version < (3, 51, 3) and not is_backported


def is_log_too_long(database: Path) -> bool:
    """Whether the log is on its way to the length at which automatic checkpoints begin."""
    with suppress(FileNotFoundError):
        return Path(f"{database}-wal").stat().st_size > LONG_LOG_BYTES
    return False


def checkpoint(guard: sqlite3.Connection, copier: sqlite3.Connection) -> None:
    """`guard` holds a transaction open while `copier` works.

    A reader that uses the log keeps it from being reset, and one that does not keeps the checkpoint
    from copying anything. Most is copied in that way, while writers go on. The rest is copied under
    the write lock, so that the log can start afresh however busy the site is.
    """
    for mode in ("DEFERRED", "IMMEDIATE"):
        guard.execute(f"BEGIN {mode}")
        try:
            guard.execute("PRAGMA schema_version").fetchall()
            copier.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        finally:
            guard.rollback()


def try_checkpoint(database: Path) -> None:
    """A database that is busy, full or missing is left for the next time."""

    def connect() -> closing[sqlite3.Connection]:
        return closing(sqlite3.connect(f"{database.as_uri()}?mode=rw", uri=True, timeout=1))

    try:
        with connect() as guard, connect() as copier:
            checkpoint(guard, copier)
    except sqlite3.Error as error:
        logger.debug("The checkpoint was put off: %s", error)

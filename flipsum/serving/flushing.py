"""Group commit for SQLite: a reply waits for the disk, and the write lock does not.

With `synchronous=NORMAL` a commit is written to the write-ahead log, but not flushed. Flushing that
file before replying makes the commit as safe from a power cut as `synchronous=FULL` would.
"""

import asyncio
import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created


class Flusher:
    """After `start`, every new connection of this process leaves its flushing to `flush`."""

    def __init__(self, database: Path) -> None:
        self._database = database.resolve()
        self._is_in_doubt = False
        self._lock = asyncio.Lock()
        self._asked = self._done = 0

    def start(self) -> None:
        connection_created.connect(_leave_flushing)

    async def flush(self) -> None:
        """Return once all that was committed before this call is on the disk. Raises OSError."""
        self._asked = mine = self._asked + 1
        async with self._lock:
            # One flush serves everyone who was waiting when it began.
            if self._done < mine:
                asked = self._asked
                await asyncio.to_thread(self._flush_log)
                self._done = asked

    def _flush_log(self) -> None:
        # Linux reports a failed write only once, so a later flush would seem to have saved it.
        if self._is_in_doubt:
            self._empty_log()
        self._is_in_doubt = True
        # SQLite deletes the log only after it has flushed the log's rows to the database. It holds
        # no lock on the log, so closing this file lets go of none.
        log = Path(f"{self._database}-wal")
        with suppress(FileNotFoundError), log.open("rb", buffering=0) as file:
            os.fsync(file.fileno())
        self._is_in_doubt = False

    def _empty_log(self) -> None:
        """Write all that the log holds again, into the database itself."""
        try:
            with closing(sqlite3.connect(self._database)) as connection:
                is_busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        except sqlite3.Error as error:
            raise OSError("The write-ahead log cannot be emptied.") from error
        if is_busy:
            raise OSError("The write-ahead log is in use.")


def _leave_flushing(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    connection.connection.execute("PRAGMA synchronous=NORMAL")

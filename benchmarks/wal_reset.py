"""Provoke SQLite's WAL-reset bug, with a plain checkpoint and with Flipsum's.

python -m benchmarks.wal_reset

A checkpoint that must first unmap a large file is slow to start, which widens the race.
"""

import sqlite3
import tempfile
import threading
from collections.abc import Callable
from itertools import count
from pathlib import Path

from flipsum.database.checkpoints import checkpoint

ROUNDS = 200
MEGABYTES = 256

Checkpoint = Callable[[sqlite3.Connection, sqlite3.Connection], object]


def connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    for pragma in ("journal_mode=WAL", "wal_autocheckpoint=0", "synchronous=OFF"):
        connection.execute(f"PRAGMA {pragma}")
    return connection


def first_loss(path: Path, make_checkpoint: Checkpoint) -> int | None:
    """The first round after which a committed row is missing, or the database is damaged."""
    copier, writer, other = connect(path), connect(path), connect(path)
    copier.execute(f"PRAGMA mmap_size={2 * MEGABYTES << 20}")
    other.executescript("CREATE TABLE padding (bytes); CREATE TABLE kept (number)")
    other.executemany("INSERT INTO padding VALUES (zeroblob(3900))", [()] * MEGABYTES * 256)
    other.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    numbers, committed = count(1), [0]

    def write(stop: threading.Event) -> None:
        while not stop.wait(0.0002):
            writer.execute("INSERT INTO kept VALUES (?)", [number := next(numbers)])
            committed[0] = number

    for attempt in range(1, ROUNDS + 1):
        copier.execute("SELECT count(*) FROM padding").fetchall()
        other.execute("UPDATE padding SET bytes = randomblob(3900) WHERE rowid <= 20")
        other.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        thread = threading.Thread(target=write, args=[stop := threading.Event()])
        thread.start()
        make_checkpoint(other, copier)
        stop.set()
        thread.join()
        try:
            other.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            if other.execute("SELECT count(*) FROM kept").fetchone()[0] != committed[0]:
                return attempt
        except sqlite3.DatabaseError:
            return attempt
    return None


def main() -> None:
    ways: dict[str, Checkpoint] = {
        "A plain checkpoint": lambda _, copier: copier.execute("PRAGMA wal_checkpoint").fetchall(),
        "Flipsum's": checkpoint,
    }
    print(f"SQLite {sqlite3.sqlite_version}, up to {ROUNDS} rounds")
    for name, way in ways.items():
        with tempfile.TemporaryDirectory() as folder:
            lost = first_loss(Path(folder) / "trial.sqlite3", way)
        print(f"{name}: {f'rows were lost in round {lost}' if lost else 'nothing was lost'}")
    raise SystemExit(lost is not None)


if __name__ == "__main__":
    main()

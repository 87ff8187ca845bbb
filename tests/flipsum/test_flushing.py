import asyncio
import os
import sqlite3
import threading
from contextlib import closing

import pytest

from flipsum.serving.flushing import Flusher


@pytest.fixture
def database(tmp_path):
    with closing(sqlite3.connect(tmp_path / "db")) as connection:
        connection.executescript("PRAGMA journal_mode=WAL; CREATE TABLE moves (number)")
        yield tmp_path / "db"


def test_a_flush_under_way_serves_nobody_who_came_after_it_began(database, monkeypatch):
    flushed, has_begun, may_end = [], threading.Event(), threading.Event()

    def fsync(descriptor):
        has_begun.set()
        may_end.wait(60)
        flushed.append(os.fstat(descriptor).st_ino)

    async def one_and_then_three():
        flusher = Flusher(database)
        first = asyncio.create_task(flusher.flush())
        await asyncio.to_thread(has_begun.wait, 60)
        later = [asyncio.create_task(flusher.flush()) for _ in range(3)]
        await asyncio.sleep(0)
        may_end.set()
        await asyncio.gather(first, *later)

    monkeypatch.setattr(os, "fsync", fsync)
    asyncio.run(one_and_then_three())
    assert flushed == [database.with_name("db-wal").stat().st_ino] * 2


def test_a_flush_that_fails_serves_nobody(database, monkeypatch):
    def fail(descriptor):
        raise OSError("The disk has gone.")

    async def two():
        flusher = Flusher(database)
        return await asyncio.gather(flusher.flush(), flusher.flush(), return_exceptions=True)

    monkeypatch.setattr(os, "fsync", fail)
    assert [type(result) for result in asyncio.run(two())] == [OSError, OSError]


def test_after_one_failure_the_log_is_written_again_before_anyone_is_served(database, monkeypatch):
    failures = [OSError("A write was lost.")]

    def fail_once(descriptor):
        if failures:
            raise failures.pop()

    async def two():
        flusher = Flusher(database)
        return await asyncio.gather(flusher.flush(), flusher.flush(), return_exceptions=True)

    monkeypatch.setattr(os, "fsync", fail_once)
    assert database.with_name("db-wal").stat().st_size
    first, second = asyncio.run(two())
    assert (type(first), second) == (OSError, None)
    assert not database.with_name("db-wal").stat().st_size

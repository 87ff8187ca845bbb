"""SQLite's write-ahead log is kept short, by checkpoints that no writer can race."""

import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
from django.db import connection

from benchmarks.wal_reset import connect
from flipsum.database.checkpoints import (
    AUTOMATIC_AFTER_PAGES,
    checkpoint,
    has_reset_bug,
    try_checkpoint,
)

SALT = slice(16, 24)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a #1 school?.sqlite3"


@pytest.fixture
def writer(path):
    with closing(connect(path)) as writer:
        writer.executescript("CREATE TABLE kept (number); PRAGMA busy_timeout=0")
        yield writer


def generation(path):
    """It changes whenever the log starts afresh."""
    return path.with_name(f"{path.name}-wal").read_bytes()[SALT]


@pytest.mark.parametrize("version", ["3.40.1", "3.44.5", "3.45.1", "3.50.6", "3.51.0", "3.51.2"])
def test_versions_with_the_bug(version):
    assert has_reset_bug(tuple(map(int, version.split("."))))


@pytest.mark.parametrize("version", ["3.44.6", "3.50.7", "3.51.3", "3.53.0"])
def test_versions_without_it(version):
    assert not has_reset_bug(tuple(map(int, version.split("."))))


@pytest.mark.parametrize("is_all_copied", [False, True])
def test_no_checkpoint_copies_from_a_log_that_a_writer_has_just_reset(path, writer, is_all_copied):
    if is_all_copied:
        writer.execute("PRAGMA wal_checkpoint").fetchall()
    outcomes = []

    def beside_a_writer(sql):
        before = generation(path)
        try:
            writer.execute("INSERT INTO kept VALUES (1)")
        except sqlite3.OperationalError:
            outcomes.append("writer waits")
            return writer.execute(sql)
        [(_, _, copied)] = writer.execute(sql).fetchall()
        outcomes.append("no reset" if generation(path) == before else f"reset, {copied} copied")
        return writer.execute("SELECT 1")

    with closing(connect(path)) as guard:
        checkpoint(guard, SimpleNamespace(execute=beside_a_writer))
    assert outcomes == ["reset, 0 copied" if is_all_copied else "no reset", "writer waits"]


def test_the_log_starts_afresh_after_a_checkpoint(path, writer):
    before = generation(path)
    try_checkpoint(path)
    writer.execute("INSERT INTO kept VALUES (1)")
    assert generation(path) != before


def test_a_missing_database_is_not_made(path):
    try_checkpoint(path)
    assert not path.exists()


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It is about SQLite.")
def test_ordinary_connections_leave_checkpoints_alone_only_if_they_must(db):
    with connection.cursor() as cursor:
        (pages,) = cursor.execute("PRAGMA wal_autocheckpoint").fetchone()
    assert pages == (AUTOMATIC_AFTER_PAGES if has_reset_bug() else 1000)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It is about SQLite.")
@pytest.mark.parametrize(
    ("has_bug", "long_log", "said"),
    [(False, -1, []), (True, 2**40, ["works around it"]), (True, -1, ["is not working"])],
)
def test_status_says_where_the_site_stands(
    has_bug, long_log, said, administrator, client, monkeypatch
):
    monkeypatch.setattr("flipsum.status.has_reset_bug", lambda: has_bug)
    monkeypatch.setattr("flipsum.database.checkpoints.LONG_LOG_BYTES", long_log)
    client.force_login(administrator)
    page = client.get("/status/").text
    assert [each for each in ("works around it", "is not working") if each in page] == said

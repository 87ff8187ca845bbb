"""What only a real `flipsum serve` can show."""

import shutil
import socket
import sqlite3
from contextlib import ExitStack, closing

import httpx
import pytest

from flipsum.database.checkpoints import has_reset_bug
from flipsum.serving import pools, transfers
from tests.site import Site, eventually

CSRF = "x" * 32


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("served"), "--only", "web", "--web-processes", "1") as site:
        yield site


@pytest.mark.parametrize("length", [1_000, 5_000_000])
def test_stalled_uploads_hold_up_no_page(site, length):
    start = (
        f"POST /import/ HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: csrftoken={CSRF}\r\n"
        f"Content-Type: multipart/form-data; boundary=b\r\nContent-Length: {length}\r\n\r\n--b\r\n"
    )
    with ExitStack() as uploads:
        for _ in range(2 * (pools.THREADS + transfers.THREADS)):
            upload = uploads.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            upload.sendall(start.encode())
        for page in ("health/", "sign-in/") * 3:
            reply = httpx.get(f"{site.local_url}/{page}", timeout=30, trust_env=False)
            assert reply.status_code == 200


@pytest.mark.skipif(not has_reset_bug(), reason="This SQLite makes its own checkpoints.")
def test_what_is_committed_reaches_the_database_file_itself(site, tmp_path):
    if "DATABASE_URL" in site.env:
        pytest.skip("It is about SQLite.")
    database = site.folder / "data" / "flipsum.sqlite3"

    def is_there_without_the_log():
        with closing(sqlite3.connect(shutil.copy(database, tmp_path))) as copy:
            return copy.execute("PRAGMA user_version").fetchone() == (7,)

    # The web process then holds a connection, so that closing this one copies nothing.
    httpx.get(f"{site.local_url}/sign-in/", timeout=30, trust_env=False).raise_for_status()
    with closing(sqlite3.connect(database, timeout=30)) as writer:
        writer.execute("PRAGMA user_version=7")
    assert eventually(is_there_without_the_log)

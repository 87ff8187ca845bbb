"""What reaches Django from the server, and what a slow client can hold."""

import asyncio
import threading
from itertools import count

import pytest

from flipsum.serving import pools, transfers

GONE = {"type": "http.disconnect"}
SIZED, CHUNKED = (b"content-length", b"4"), (b"transfer-encoding", b"chunked")
LARGE = (b"content-length", b"1000000")
EXPORT = "/school/exports/moves.csv"


def part(body, more=False):
    return {"type": "http.request", "body": body, "more_body": more}


class Django:
    """Reads the whole body, and replies with `blocks`."""

    def __init__(self, blocks=(b"one", b"two")):
        self.blocks, self.read, self.made, self.closed = blocks, [], 0, 0

    def __call__(self, environ, start):
        try:
            self.read.append(environ["wsgi.input"].read(-1))
        except OSError as error:
            self.read.append(type(error))
        start("200 OK", [])
        return self._reply()

    def _reply(self):
        try:
            for block in self.blocks:
                self.made += 1
                yield block
        finally:
            self.closed += 1


class Client:
    """Sends `events` and then nothing. It reads `reads` events, and then stalls or `leaves`."""

    def __init__(self, *events, reads=100, leaves=False):
        self.events, self.reads, self.leaves, self.got = asyncio.Queue(), reads, leaves, []
        self.has_stopped = asyncio.Event()
        for event in events:
            self.events.put_nowait(event)

    async def send(self, event):
        if len(self.got) < self.reads:
            return self.got.append(event.get("body", event.get("status")))
        self.has_stopped.set()
        return self.events.put_nowait(GONE) if self.leaves else await asyncio.Future()

    async def ask(self, site, path="/", *headers):
        method = "POST" if headers else "GET"
        scope = {"type": "http", "method": method, "path": path, "headers": headers}
        scope |= {"query_string": "é".encode(), "http_version": "1.1"}
        async with asyncio.timeout(60):
            await site(scope, self.events.get, self.send)
        return self.got


def exchange(django, client, *request):
    return asyncio.run(client.ask(pools.Pools(django), *request))


def endless():
    return (b"%d" % number for number in count())


@pytest.mark.parametrize("header", [SIZED, CHUNKED, LARGE])
def test_a_body_in_parts_arrives_whole(header):
    django, client = Django(), Client(part(b"ab", True), part(b"cd"))
    assert exchange(django, client, "/", header) == [200, b"one", b"two", b""]
    assert django.read == [b"abcd"]


@pytest.mark.parametrize(("header", "end"), [(SIZED, GONE), (SIZED, part(b"")), (CHUNKED, GONE)])
def test_half_a_body_reaches_nothing(header, end):
    assert exchange(django := Django(), Client(part(b"ab", True), end), "/", header) == []
    assert django.read == []


def test_an_endless_body_is_read_only_to_just_past_the_limit(settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 5
    exchange(django := Django(), Client(*[part(b"ab", True)] * 50), "/", CHUNKED)
    assert django.read == [b"ababab"]


@pytest.mark.parametrize("ending", [[], [GONE]], ids=["stalled", "cancelled"])
def test_an_upload_that_stops_is_an_error_and_not_a_shorter_file(ending, monkeypatch):
    monkeypatch.setattr(transfers, "STALL_SECONDS", 0.01)
    exchange(django := Django(), Client(part(b"ab", True), *ending), "/import/", LARGE)
    assert django.read == [ConnectionError]


@pytest.mark.parametrize("leaves", [False, True], ids=["stalled", "cancelled"])
def test_an_export_that_nobody_reads_stops_and_is_never_called_complete(leaves, monkeypatch):
    monkeypatch.setattr(transfers, "STALL_SECONDS", 60 if leaves else 0.01)
    django = Django(endless())
    assert exchange(django, Client(reads=3, leaves=leaves), EXPORT) == [200, b"0", b"1"]
    assert (django.made < 10, django.closed) == (True, 1)


def test_a_long_reply_that_nobody_reads_holds_no_thread(monkeypatch):
    monkeypatch.setattr(pools, "THREADS", 1)

    async def run():
        site, stalled = pools.Pools(Django([b"block"] * 50)), Client(reads=1)
        waiting = asyncio.create_task(stalled.ask(site))
        await stalled.has_stopped.wait()
        assert len(await Client().ask(site)) == 52
        waiting.cancel()

    asyncio.run(run())


def test_slow_pages_hold_up_no_move():
    finished = threading.Event()

    def django(environ, start):
        is_move = environ["PATH_INFO"].startswith("/matches/")
        start("200 OK" if is_move or finished.wait(60) else "500 Held up", [])
        return []

    async def run():
        site = pools.Pools(django)
        pages = asyncio.gather(*(Client().ask(site, "/classes/1/") for _ in range(20)))
        await asyncio.sleep(0)
        assert await Client().ask(site, "/matches/1/moves/") == [200, b""]
        finished.set()
        assert await pages == [[200, b""]] * 20

    asyncio.run(run())

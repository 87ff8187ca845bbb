"""What reaches Django from the server, and what goes back."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.http import HttpResponse, StreamingHttpResponse

from flipsum.serving.bridge import Bridge

GONE = {"type": "http.disconnect"}
SIZED, CHUNKED = (b"content-length", b"4"), (b"transfer-encoding", b"chunked")


def part(body, more=False):
    return {"type": "http.request", "body": body, "more_body": more}


def exchange(header, *events, kind=HttpResponse, flush=None, method="POST"):
    """The bodies that the application read, and the bodies that the server was given to send."""
    read, sent, waiting = [], [], list(events)

    def application(environ, start):
        read.append(environ["wsgi.input"].read(-1))
        start("200 OK", [("Content-Disposition", "attachment" if method == "GET" else "inline")])
        return kind([b"one", b"two"])

    async def receive():
        return waiting.pop(0)

    async def send(event):
        sent.append(event.get("body", event.get("status")))

    scope = {"method": method, "path": "/", "query_string": b"", "http_version": "1.1"}
    asyncio.run(
        Bridge(application, ThreadPoolExecutor(1), flush and partial(flush, sent))(
            {**scope, "headers": [header]}, receive, send
        )
    )
    return read, sent


@pytest.fixture(autouse=True)
def _closing_a_response_checks_the_connection(db):
    pass


@pytest.mark.parametrize("header", [SIZED, CHUNKED])
def test_a_body_in_parts_arrives_whole(header):
    assert exchange(header, part(b"ab", True), part(b"cd")) == ([b"abcd"], [200, b"onetwo"])


@pytest.mark.parametrize(("header", "end"), [(SIZED, GONE), (SIZED, part(b"")), (CHUNKED, GONE)])
def test_half_a_body_reaches_nothing(header, end):
    assert exchange(header, part(b"ab", True), end) == ([], [])


def test_an_endless_body_is_read_only_to_just_past_the_limit(settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 5
    assert exchange(CHUNKED, *[part(b"ab", True)] * 50)[0] == [b"ababab"]


def test_a_stream_is_sent_block_by_block():
    _, sent = exchange(SIZED, part(b"abcd"), kind=StreamingHttpResponse)
    assert sent == [200, b"one", b"two", b""]


def test_nothing_is_acknowledged_before_it_is_on_the_disk():
    async def flush(sent):
        sent.append("flushed")

    assert exchange(SIZED, part(b"abcd"), flush=flush)[1] == ["flushed", 200, b"onetwo"]


def test_what_cannot_be_flushed_is_not_acknowledged():
    async def flush(sent):
        raise OSError("No space left on device")

    assert exchange(SIZED, part(b"abcd"), flush=flush)[1] == [503, b""]


@pytest.mark.parametrize("kind", [HttpResponse, StreamingHttpResponse])
def test_an_export_waits_until_its_audit_entry_is_on_the_disk(kind):
    async def flush(sent):
        sent.append("flushed")

    _, sent = exchange(SIZED, part(b"abcd"), kind=kind, flush=flush, method="GET")
    assert sent[:2] == ["flushed", 200]

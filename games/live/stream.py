"""The stream of server-sent events: bare ASGI, so that an open screen costs only a coroutine."""

import asyncio
import time
from contextlib import suppress

from a2wsgi.asgi_typing import HTTPScope, Receive, Send
from django.core.signing import BadSignature
from msgspec import json

from games.live.screens import read_ticket
from games.live.watcher import Listener, Watcher

# The counters are repeated this often, so that a screen can tell a dead connection from a calm one.
HEARTBEAT_SECONDS = 10
# Then the screen must check in again, so a stream outlives a sign-out by no more than this.
STREAM_SECONDS = 300
HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]


async def stream(watcher: Watcher, scope: HTTPScope, receive: Receive, send: Send) -> None:
    try:
        screen = read_ticket(scope["query_string"].decode(errors="replace"))
    except BadSignature:
        await send({"type": "http.response.start", "status": 403, "headers": []})
        await send({"type": "http.response.body", "body": b"The ticket is false or too old.\n"})
        return

    await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
    with watcher.listening(screen) as listener:
        gone = asyncio.create_task(_disconnection(receive))
        gone.add_done_callback(lambda task: listener.changed.set())
        try:
            ends = time.monotonic() + STREAM_SECONDS
            while not (gone.done() or watcher.is_stopping or time.monotonic() > ends):
                await _send_and_wait(listener, send)
            if not gone.done():
                await send({"type": "http.response.body", "body": b""})
        finally:
            gone.cancel()


async def _send_and_wait(listener: Listener, send: Send) -> None:
    listener.changed.clear()
    event = b"data: %s\n\n" % json.encode(listener.counters)
    await send({"type": "http.response.body", "body": event, "more_body": True})
    with suppress(TimeoutError):
        async with asyncio.timeout(HEARTBEAT_SECONDS):
            await listener.changed.wait()


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass

"""The site as it is served: live streams on the event loop, and Django on a pool of threads.

Django's own ASGI handler would start a thread and open a database connection for each request.
"""

import asyncio
import gc
import signal
from collections.abc import Iterable
from types import FrameType
from typing import cast
from urllib.parse import quote_from_bytes
from wsgiref.types import StartResponse, WSGIEnvironment
from wsgiref.util import FileWrapper

from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import Receive, ReceiveEvent, Scope, Send
from a2wsgi.wsgi_typing import WSGIApp
from django.urls import get_resolver

# Importing it sets Django up, which the imports below need.
from flipsum.wsgi import application as wsgi_application

# isort: split
from games.live.screens import STREAM_PATH
from games.live.stream import stream
from games.live.watcher import Watcher

THREADS = 8
FILE_BLOCK_BYTES = 256 * 1024
PRINTABLE = bytes(range(33, 127))


def _django(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    # Each block of a file crosses from its thread to the loop, and Django's are only 4 KB.
    environ["wsgi.file_wrapper"] = lambda file, size: FileWrapper(file, FILE_BLOCK_BYTES)
    return wsgi_application(environ, start_response)


site = WSGIMiddleware(cast(WSGIApp, _django), workers=THREADS)
watcher = Watcher()


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "lifespan":
        _settle_in()
        watcher.start()
        _end_streams_on(signal.SIGTERM)
        _end_streams_on(signal.SIGINT)
    elif scope["type"] == "http":
        if scope["path"] == STREAM_PATH:
            return await stream(watcher, scope, receive, send)
        # a2wsgi fails on a letter such as é that a client has sent unescaped.
        scope["query_string"] = quote_from_bytes(scope["query_string"], PRINTABLE).encode()

    # a2wsgi needs a true coroutine, and Granian's `receive` returns a future.
    async def receive_more() -> ReceiveEvent:
        return await receive()

    return await site(scope, receive_more, send)


def _settle_in() -> None:
    """Load every view before the first request, and spare the collector from walking them again."""
    get_resolver().reverse_dict  # noqa: B018
    gc.freeze()
    # A class's models are tens of thousands of small objects, all freed by their counts.
    gc.set_threshold(50_000)


def _end_streams_on(number: signal.Signals) -> None:
    """The server lets open responses finish before it stops, and a stream never would."""
    loop = asyncio.get_running_loop()
    servers_own = signal.getsignal(number)

    def handle(number: int, frame: FrameType | None) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(watcher.stop)
        if callable(servers_own):
            servers_own(number, frame)

    signal.signal(number, handle)

"""The site as it is served: live streams on the event loop, and Django on a pool of threads."""

import asyncio
import signal
import sys
from types import FrameType

from a2wsgi.asgi_typing import Receive, Scope, Send
from django.urls import get_resolver

# Importing it sets Django up, which the imports below need.
from flipsum.wsgi import application as wsgi_application

# isort: split
from flipsum.serving.collector import tune_collector
from flipsum.serving.pools import Pools
from games.live.screens import STREAM_PATH
from games.live.stream import stream
from games.live.watcher import Watcher

# A move lets go of the interpreter for every column that it reads. With Python's usual 5 ms, it
# would then wait that long, time after time, beside a thread that is drawing a dashboard.
SWITCH_SECONDS = 0.0005

site, watcher = Pools(wsgi_application), Watcher()


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "lifespan":
        await receive()
        # Load every view before the first request.
        get_resolver().reverse_dict  # noqa: B018
        tune_collector()
        sys.setswitchinterval(SWITCH_SECONDS)
        watcher.start()
        _end_streams_on(signal.SIGTERM)
        _end_streams_on(signal.SIGINT)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await send({"type": "lifespan.shutdown.complete"})
    elif scope["type"] == "http" and scope["path"] == STREAM_PATH:
        await stream(watcher, scope, receive, send)
    elif scope["type"] == "http":
        await site(scope, receive, send)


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

"""Staff's large uploads and downloads. Each holds a thread until it ends, stalls or is dropped."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import closing, nullcontext, suppress
from typing import Any

from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import Receive, ReceiveEvent, Scope, Send, SendEvent
from django.db import connections

# Further transfers wait for one of these to end.
THREADS = 20
STALL_SECONDS = 60
CLIENT = "flipsum.client"


class Transfers:
    def __init__(self, django: Any) -> None:
        self._django = django
        self._pool = WSGIMiddleware(self._respond, workers=THREADS, send_queue_size=1)
        # Downloads take turns to make their next block, so that many slow play no more than one.
        self._turn = threading.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with closing(_Client(receive, send)) as client:
            with_client: Any = {**scope, CLIENT: client}
            await self._pool(with_client, client.receive, client.send)

    def _respond(self, environ: Any, start_response: Any) -> Iterator[bytes]:
        client: _Client = environ["asgi.scope"][CLIENT]
        try:
            # An upload waits for its client inside the view, and must not hold the turn meanwhile.
            with self._turn if environ["REQUEST_METHOD"] == "GET" else nullcontext():
                response = self._django(environ, start_response)
            with closing(response):
                blocks = iter(response)
                while not client.is_gone and (block := self._next(blocks)) is not None:
                    yield block
        finally:
            connections.close_all()

    def _next(self, blocks: Iterator[bytes]) -> bytes | None:
        with self._turn:
            return next(blocks, None)


class _Client:
    """The server's `receive` and `send`, which give up on a client that has stalled or gone."""

    def __init__(self, receive: Receive, send: Send) -> None:
        self._receive, self._send = receive, send
        self._listening: asyncio.Task[None] | None = None
        self.is_gone = False

    async def receive(self) -> ReceiveEvent:
        with suppress(TimeoutError):
            async with asyncio.timeout(STALL_SECONDS):
                if (event := await self._receive())["type"] == "http.request":
                    return event
        raise ConnectionError("The upload stopped.")

    async def send(self, event: SendEvent) -> None:
        """Nothing is sent after a stall, so the browser sees a failure and not a shorter file."""
        self._listening = self._listening or asyncio.create_task(self._await_disconnection())
        if not self.is_gone:
            try:
                async with asyncio.timeout(STALL_SECONDS):
                    await self._send(event)
            except OSError:  # A TimeoutError is one too.
                self.is_gone = True

    def close(self) -> None:
        if self._listening:
            self._listening.cancel()

    async def _await_disconnection(self) -> None:
        while (await self._receive())["type"] != "http.disconnect":
            pass
        self.is_gone = True

"""Runs Django on other threads, for a server that speaks ASGI.

Django's own ASGI handler would start a thread and open a database connection for each request.
a2wsgi's crosses between the loop and the thread five times, and waits its turn at each.
"""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor
from contextvars import copy_context
from typing import Any
from urllib.parse import quote_from_bytes
from wsgiref.types import WSGIApplication
from wsgiref.util import FileWrapper

from a2wsgi.asgi_typing import HTTPScope, Receive, ReceiveEvent, Send, SendEvent
from a2wsgi.wsgi import Body, build_environ
from django.conf import settings

logger = logging.getLogger(__name__)

# Each block of a file crosses from its thread to the loop, and Django's are only 4 KB.
FILE_BLOCK_BYTES = 256 * 1024
PRINTABLE = bytes(range(33, 127))
TRY_AGAIN: list[SendEvent] = [
    {"type": "http.response.start", "status": 503, "headers": [(b"retry-after", b"2")]},
    {"type": "http.response.body", "body": b""},
]


class Bridge:
    def __init__(
        self,
        application: WSGIApplication,
        threads: Executor,
        flush: Callable[[], Awaitable[None]] | None = None,
    ) -> None:
        """`flush` is awaited before the reply to any request that may have changed something."""
        self._application, self._threads, self._flush = application, threads, flush

    async def __call__(self, scope: HTTPScope, receive: Receive, send: Send) -> None:
        loop = asyncio.get_running_loop()

        # Another thread can only wait for a true coroutine, and Granian's are futures.
        async def receive_more() -> ReceiveEvent:
            return await receive()

        async def send_more(event: SendEvent) -> None:
            if self._flush and _is_download(event):
                await self._flush()
            await send(event)

        def send_now(event: SendEvent) -> None:
            asyncio.run_coroutine_threadsafe(send_more(event), loop).result()

        # A client may send a letter such as é unescaped.
        scope["query_string"] = quote_from_bytes(scope["query_string"], PRINTABLE).encode()
        environ: Any = build_environ(scope, Body(loop, receive_more))
        environ["wsgi.file_wrapper"] = lambda file, size: FileWrapper(file, FILE_BLOCK_BYTES)
        if _has_small_body(environ):
            # Before it takes a thread, so that a tablet on a poor network holds none.
            if (body := await _body(receive, environ.get("CONTENT_LENGTH"))) is None:
                return
            environ["wsgi.input"] = io.BytesIO(body)
        in_context = copy_context().run
        answer = loop.run_in_executor(self._threads, in_context, self._answer, environ, send_now)
        events = await answer
        if self._flush and (scope["method"] not in ("GET", "HEAD") or _is_download(events[0])):
            try:
                await self._flush()
            except OSError:
                logger.exception("The disk could not be flushed, so the sender is to try again.")
                events = TRY_AGAIN
        for event in events:
            await send(event)

    def _answer(self, environ: Any, send_now: Callable[[SendEvent], None]) -> list[SendEvent]:
        """What is left to send. A stream is sent from here, as it may be reading the database."""
        events: list[SendEvent] = []

        def start(status: str, headers: list[tuple[str, str]], error: Any = None) -> Any:
            pairs = [
                (name.lower().encode(), text.strip().encode("latin1")) for name, text in headers
            ]
            code = int(status[:3])
            events.append({"type": "http.response.start", "status": code, "headers": pairs})

        response: Any = self._application(environ, start)
        try:
            if not getattr(response, "streaming", True):
                return [*events, {"type": "http.response.body", "body": response.content}]
            send_now(events[0])
            for block in response:
                send_now({"type": "http.response.body", "body": block, "more_body": True})
            return [{"type": "http.response.body", "body": b""}]
        finally:
            response.close()


def _is_download(event: SendEvent) -> bool:
    """An export is a GET, and has just been noted in the audit log."""
    headers: Any = event.get("headers", ())
    return bool(dict(headers).get(b"content-disposition", b"").startswith(b"attachment"))


def _has_small_body(environ: dict[str, Any]) -> bool:
    """Of a body with no stated length, no more is ever read than shows it to be too large."""
    length = environ.get("CONTENT_LENGTH", "")
    if length.isdecimal():
        return 0 < int(length) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    return "HTTP_TRANSFER_ENCODING" in environ


async def _body(receive: Receive, length: str | None) -> bytes | None:
    """None if the client goes before it has sent it all: half a form must not count."""
    body, wanted = bytearray(), int(length or settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
    while len(body) < wanted:
        event = await receive()
        if event["type"] != "http.request":
            return None
        body += event.get("body", b"")
        if not event.get("more_body"):
            break
    return None if length and len(body) < wanted else bytes(body)

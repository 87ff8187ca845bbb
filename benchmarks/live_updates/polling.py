"""The site with polling added, as cheap as it can be made, so that the comparison is fair.

A poll is answered from the watcher's memory: no Django, no query, and a ticket checked only once.
"""

from contextlib import ExitStack

from a2wsgi.asgi_typing import Receive, Scope, Send
from msgspec import json

from flipsum import asgi

# isort: split
from games.live.screens import read_ticket
from games.live.watcher import Listener

listeners: dict[bytes, Listener] = {}
until_exit = ExitStack()


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] != "http" or scope["path"] != "/live/poll/":
        return await asgi.application(scope, receive, send)
    ticket = scope["query_string"]
    if ticket not in listeners:
        listening = asgi.watcher.listening(read_ticket(ticket.decode()))
        listeners[ticket] = until_exit.enter_context(listening)
    await send({"type": "http.response.start", "status": 200, "headers": []})
    return await send(
        {"type": "http.response.body", "body": json.encode(listeners[ticket].counters)}
    )

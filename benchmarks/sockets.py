"""A browser's requests on bare sockets, so as to leave the server the processor."""

import asyncio
import gzip
import re
from collections.abc import Mapping
from typing import NamedTuple

CSRF = "x" * 32
FORM = "application/x-www-form-urlencoded"
JSON = "application/json"


class RefusedError(Exception):
    """The site answered with an error's status."""


class Reply(NamedTuple):
    head: bytes
    content: bytes

    @property
    def body(self) -> bytes:
        return gzip.decompress(self.content) if b"gzip" in self.head else self.content

    @property
    def location(self) -> str:
        return str(re.findall(r"location: (\S+)", self.head.decode())[0])


class Connection:
    """To a port on loopback. It is kept open, and opened again if the server closes it."""

    reader: asyncio.StreamReader

    def __init__(
        self, port: int, cookies: Mapping[str, str] | None = None, token: str = ""
    ) -> None:
        self.port = port
        self.cookies = {"csrftoken": CSRF, **(cookies or {})}
        self._proof = f"Authorization: Token {token}" if token else f"X-CSRFToken: {CSRF}"
        self._lock = asyncio.Lock()
        self._writer: asyncio.StreamWriter | None = None

    async def begin(self, method: str, path: str, body: str = "", kind: str = FORM) -> bytes:
        """Send a request, and return the head of its answer."""
        if self._writer is None or self.reader.at_eof():
            self.close()
            self.reader, self._writer = await asyncio.open_connection("127.0.0.1", self.port)
        cookies = "; ".join(map("=".join, self.cookies.items()))
        self._writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n"
            f"Cookie: {cookies}\r\n{self._proof}\r\nContent-Type: {kind}\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = await self.reader.readuntil(b"\r\n\r\n")
        if int(head[9:12]) >= 400:
            self.close()
            raise RefusedError(f"{method} {path} got {head.splitlines()[0].decode()}")
        return head

    async def chunk(self) -> bytes:
        size = int(await self.reader.readline(), 16)
        return (await self.reader.readexactly(size + 2))[:-2]

    async def fetch(self, method: str, path: str, body: str = "", kind: str = FORM) -> Reply:
        async with self._lock:
            head = await self.begin(method, path, body, kind)
            content = b""
            if method == "HEAD":
                return Reply(head, content)
            if length := re.search(rb"content-length: (\d+)", head):
                content = await self.reader.readexactly(int(length[1]))
            elif b"chunked" in head:
                while part := await self.chunk():
                    content += part
            return Reply(head, content)

    def close(self) -> None:
        if self._writer:
            self._writer.close()
            self._writer = None

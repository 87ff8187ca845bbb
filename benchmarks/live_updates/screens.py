"""Screens that make a browser's requests, on bare sockets so as to leave the server the CPU."""

import asyncio
import json
import random
import re
import time
from dataclasses import dataclass, field
from urllib.parse import urlencode

# The slowest that leaves any time to fetch the table within half a second.
POLL_SECONDS = 0.4
CSRF = "x" * 32
TURN = ({"verb": "flip", "value": 0}, {"verb": "flip", "value": 1}, {"verb": "pass"})


class Connection:
    reader: asyncio.StreamReader

    def __init__(self, port: int, session: str) -> None:
        self.port, self.session = port, session
        self.lock = asyncio.Lock()
        self.writer: asyncio.StreamWriter | None = None

    async def begin(self, method: str, path: str, body: str = "", seen: int = 0) -> bytes:
        """Send a request, and return the head of its answer."""
        if self.writer is None or self.reader.at_eof():
            self.close()
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        self.writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n"
            f"Cookie: sessionid={self.session}; csrftoken={CSRF}; seen={seen}\r\n"
            f"X-CSRFToken: {CSRF}\r\nContent-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = await self.reader.readuntil(b"\r\n\r\n")
        if not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"{method} {path} got {head.splitlines()[0].decode()}")
        return head

    async def chunk(self) -> bytes:
        size = int(await self.reader.readline(), 16)
        return (await self.reader.readexactly(size + 2))[:-2]

    async def fetch(self, method: str, path: str, body: str = "", seen: int = 0) -> bytes:
        async with self.lock:
            head = await self.begin(method, path, body, seen)
            if length := re.search(rb"content-length: (\d+)", head):
                return await self.reader.readexactly(int(length[1]))
            answer = b""
            while part := await self.chunk():
                answer += part
            return answer

    def close(self) -> None:
        if self.writer:
            self.writer.close()


@dataclass
class Table:
    match: str
    # For each seat, the connection for ordinary requests and the one that follows the table.
    pages: list[Connection]
    followers: list[Connection]
    version: int = 0
    moved_at: dict[int, float] = field(default_factory=dict)
    # Seconds from sending each move until the other screen had fetched the table.
    delays: list[float] = field(default_factory=list)

    async def move(self) -> None:
        before = self.version
        self.version += 1
        seat = _mover(self.version)
        body = urlencode({"seat": seat, "version": before, "key": before, **TURN[before % 3]})
        self.moved_at[self.version] = time.perf_counter()
        await self.pages[seat].fetch("POST", f"/matches/{self.match}/moves/", body, before)

    async def check_in(self, seat: int) -> str:
        answer = await self.pages[seat].fetch("POST", f"/live/{self.match}/")
        return str(json.loads(answer)["stream"])

    async def listen(self, seat: int, stream: str) -> None:
        await self.followers[seat].begin("GET", stream)
        while event := await self.followers[seat].chunk():
            await self._hear(seat, event.removeprefix(b"data:"))

    async def poll(self, seat: int, stream: str) -> None:
        path = stream.replace("/stream/", "/poll/")
        await self.followers[seat].fetch("GET", path)
        await asyncio.sleep(random.uniform(0, POLL_SECONDS))
        while True:
            await self._hear(seat, await self.followers[seat].fetch("GET", path))
            await asyncio.sleep(POLL_SECONDS)

    async def _hear(self, seat: int, counters: bytes) -> None:
        version = json.loads(counters).get("table", 0)
        unseen = [each for each in self.moved_at if each <= version and _mover(each) != seat]
        if unseen:
            await self.pages[seat].fetch(
                "GET", f"/matches/{self.match}/scenes/", seen=unseen[0] - 1
            )
            self.delays += [time.perf_counter() - self.moved_at.pop(each) for each in unseen]


def _mover(version: int) -> int:
    return (version - 1) // len(TURN) % 2

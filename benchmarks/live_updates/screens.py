"""Two screens at one table, which make a browser's requests."""

import asyncio
import json
import random
import time
from dataclasses import dataclass, field
from urllib.parse import urlencode

from benchmarks.sockets import Connection

# The slowest that leaves any time to fetch the table within half a second.
POLL_SECONDS = 0.4
TURN = ({"verb": "flip", "value": 0}, {"verb": "flip", "value": 1}, {"verb": "pass"})


@dataclass
class WatchedTable:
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
        self.pages[seat].cookies["seen"] = str(before)
        await self.pages[seat].fetch("POST", f"/matches/{self.match}/moves/", body)

    async def check_in(self, seat: int) -> str:
        answer = await self.pages[seat].fetch("POST", f"/live/{self.match}/")
        return str(json.loads(answer.body)["stream"])

    async def listen(self, seat: int, stream: str) -> None:
        await self.followers[seat].begin("GET", stream)
        while event := await self.followers[seat].chunk():
            await self._hear(seat, event.removeprefix(b"data:"))

    async def poll(self, seat: int, stream: str) -> None:
        path = stream.replace("/stream/", "/poll/")
        await self.followers[seat].fetch("GET", path)
        await asyncio.sleep(random.uniform(0, POLL_SECONDS))
        while True:
            await self._hear(seat, (await self.followers[seat].fetch("GET", path)).body)
            await asyncio.sleep(POLL_SECONDS)

    async def _hear(self, seat: int, counters: bytes) -> None:
        version = json.loads(counters).get("table", 0)
        unseen = [each for each in self.moved_at if each <= version and _mover(each) != seat]
        if unseen:
            self.pages[seat].cookies["seen"] = str(unseen[0] - 1)
            await self.pages[seat].fetch("GET", f"/matches/{self.match}/scenes/")
            self.delays += [time.perf_counter() - self.moved_at.pop(each) for each in unseen]


def _mover(version: int) -> int:
    return (version - 1) // len(TURN) % 2

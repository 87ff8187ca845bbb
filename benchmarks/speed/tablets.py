"""Simulated children at their tablets, making the requests that the pages' scripts make.

A child decides on their seat's view, which is read from the database and not from the page.
"""

import asyncio
import json
import time
from random import Random
from urllib.parse import urlencode
from uuid import UUID

from django.db import connection
from msgspec import json as fast_json

from benchmarks.history import simulated
from benchmarks.sockets import JSON, Connection
from benchmarks.speed.schools import cookies_of
from games import bots, engine
from games.models import Match
from school.models import User
from tutoring.models import SecondLook


class Tablet:
    def __init__(self, student: User, port: int) -> None:
        self.student, self.child, self.rng = student, simulated(student), Random(student.pk)
        cookies = cookies_of(student)
        self.pages, self._stream = Connection(port, cookies), Connection(port, cookies)
        # Given one, the tablet makes its moves through the API.
        self.api: Connection | None = None
        self._listening: asyncio.Task[None] | None = None
        self._is_moving = False
        self._seen = 0

    def sit(self, match: Match, seat: int) -> None:
        self.match, self.setup, self.seat, self._memory = match, match.setup, seat, bots.Memory()
        self._has_seen(position_of(match.pk, self.setup).version)

    async def open_table(self, match: Match, seat: int) -> None:
        self.sit(match, seat)
        self.pages.cookies.pop("seen", None)
        await self.pages.fetch("GET", f"/matches/{match.pk}/")
        self._has_seen(match.version)
        await self._check_in(f"/live/{match.pk}/")

    async def move(self, position: engine.Position) -> float:
        """Make a move, and return the seconds until its scenes had come."""
        view = engine.view_of(position, self.seat)
        move, self._memory = self.child.choose(view, self._memory, rng=self.rng)
        if self.api:
            asked = {"move": move.as_list()[1:], "version": view.version, "key": str(view.version)}
            path, started = f"/api/v1/matches/{self.match.pk}/moves/", time.perf_counter()
            await self.api.fetch("POST", path, json.dumps(asked), JSON)
            return time.perf_counter() - started
        value = "" if move.value is None else move.value
        fields = {"seat": self.seat, "version": view.version, "verb": move.verb, "value": value}
        body = urlencode({**fields, "key": f"tap {view.version} {move.verb} {value}"})
        self._is_moving, started = True, time.perf_counter()
        try:
            reply = await self.pages.fetch("POST", f"/matches/{self.match.pk}/moves/", body)
        finally:
            self._is_moving = False
        seconds = time.perf_counter() - started
        self._has_seen(int(reply.body.rpartition(b'data-version="')[2].partition(b'"')[0]))
        return seconds

    async def go_home(self) -> None:
        """From the end of a match, through its second looks."""
        after = f"/matches/{self.match.pk}/after/"
        while (page := (await self.pages.fetch("GET", after)).location).startswith(after):
            await self.pages.fetch("GET", page)
            looks = SecondLook.objects.filter(seat__match=self.match, seat__number=self.seat)
            question = looks.reverse()[0].question
            given = self.child.answer(question, rng=self.rng)
            await self.pages.fetch("POST", page, urlencode({"given": given}))
            await self.pages.fetch("GET", page)
        await self.pages.fetch("GET", (await self.pages.fetch("GET", page)).location)
        await self._check_in("/live/")

    def close(self) -> None:
        if self._listening:
            self._listening.cancel()
        self._stream.close()

    async def _check_in(self, path: str) -> None:
        if self._listening and self._listening.done():
            self._listening.result()
        self.close()
        stream = json.loads((await self.pages.fetch("POST", path)).body)["stream"]
        await self._stream.begin("GET", stream)
        self._listening = asyncio.create_task(self._listen())

    async def _listen(self) -> None:
        while event := await self._stream.chunk():
            version = fast_json.decode(event.removeprefix(b"data:")).get("table", 0)
            if version > self._seen and not self._is_moving:
                self._is_moving = True
                # Shielded, so that leaving the page leaves no half-read reply on the connection.
                await asyncio.shield(self._catch_up(version))

    async def _catch_up(self, version: int) -> None:
        try:
            await self.pages.fetch("GET", f"/matches/{self.match.pk}/scenes/")
        finally:
            self._is_moving = False
        self._has_seen(version)

    def _has_seen(self, version: int) -> None:
        self._seen = version
        self.pages.cookies["seen"] = str(version)


class Table:
    """One child against the computer, at what Play gives them, or two classmates at Adding."""

    def __init__(self, *tablets: Tablet) -> None:
        self.tablets = tablets

    async def deal(self) -> None:
        *others, host = self.tablets
        if others:
            names = [other.student.username for other in others]
            body = json.dumps({"game": "adding", "opponents": names})
            pk = json.loads((await host.pages.fetch("POST", "/api/v1/matches/", body, JSON)).body)
            pk = pk["id"]
        else:
            pk = (await host.pages.fetch("POST", "/play/")).location.split("/")[2]
        self.match = Match.objects.get(pk=UUID(pk))
        self._setup = self.match.setup
        for seat, tablet in enumerate(self.tablets, self.match.players - len(self.tablets)):
            await tablet.open_table(self.match, seat)

    async def move(self) -> float:
        """The next move by a child, in a new match if need be. Returns the seconds that it took."""
        while (position := position_of(self.match.pk, self._setup)).state.over:
            for tablet in self.tablets:
                await tablet.go_home()
            await self.deal()
        mover = next(tablet for tablet in self.tablets if tablet.seat in position.to_move)
        return await mover.move(position)


def position_of(match: UUID, setup: engine.Setup) -> engine.Position:
    with connection.cursor() as cursor:
        cursor.execute("SELECT snapshot FROM games_match WHERE id = %s", [match.hex])
        return engine.Position.restore(setup, fast_json.decode(cursor.fetchone()[0]))

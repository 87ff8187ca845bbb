"""How many requests a second each contender answers, when it is asked as fast as it replies."""

import asyncio
import time
from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from datetime import timedelta
from itertools import product
from math import ceil
from random import Random
from statistics import median
from typing import Protocol
from uuid import UUID

from django.utils import timezone

from analytics.folding import unfolded
from analytics.models import Profile
from analytics.reading import unread
from benchmarks.history import simulated
from benchmarks.site import eventually
from benchmarks.sockets import JSON, Connection
from benchmarks.speed.schools import cookies_of
from benchmarks.speed.tablets import move_by_api, move_by_page
from games import bots, engine
from games.log import Draft
from games.models import Match, Move
from games.services import Computer, create_match
from school.models import User
from school.tokens import issue_token

ROUNDS, ROUND_SECONDS = 3, 4
# Each contender is tried with each of these many requests under way, and its best one counts.
AT_ONCE = (1, 8)


class Sender(Protocol):
    async def prepare(self, requests: int, /) -> None: ...

    async def act(self) -> object: ...


class Inserter:
    def __init__(self, student: User, port: int) -> None:
        self._api = Connection(port, token=issue_token(user=student))

    async def prepare(self, requests: int) -> None:
        pass

    async def act(self) -> None:
        await self._api.fetch("POST", "/floor/", '{"move": ["flip", 3], "version": 7}', JSON)


class PagePlayer:
    """Plays Adding against the computer. So that choosing takes no time, it is done beforehand."""

    def __init__(self, student: User, port: int) -> None:
        self._student, self._connection = student, self._connect(student, port)
        self._moves: deque[tuple[UUID, int, engine.Move]] = deque()

    async def prepare(self, moves: int) -> None:
        child, rng = simulated(self._student), Random(self._student.pk)
        while len(self._moves) < moves:
            match = create_match(game="adding", options={}, players=[Computer(), self._student])
            # The computer goes by the match's seed, so it will reply as it does in this draft.
            draft, memory = Draft(match), bots.Memory()
            while not draft.position.state.over:
                move, memory = child.choose(engine.view_of(draft.position, 1), memory, rng=rng)
                self._moves.append((match.pk, draft.position.version, move))
                draft.play(move, Move.Actor.CHILD)
                draft.let_computers_play()

    async def act(self) -> float:
        """Make one move, and return the seconds that it took."""
        started = time.perf_counter()
        await self._send(self._connection, *self._moves.popleft())
        return time.perf_counter() - started

    def _connect(self, student: User, port: int) -> Connection:
        return Connection(port, cookies_of(student))

    _send = staticmethod(move_by_page)


class ApiPlayer(PagePlayer):
    def _connect(self, student: User, port: int) -> Connection:
        return Connection(port, token=issue_token(user=student))

    _send = staticmethod(move_by_api)


async def rates(contenders: Mapping[str, Sequence[Sender]]) -> dict[str, float]:
    """The median of a few rounds, in which the contenders take turns."""
    # This warms each up, and tells how many requests make a round.
    rough = {name: await _rate(senders, 2, 1) for name, senders in contenders.items()}
    found: defaultdict[tuple[str, int], list[float]] = defaultdict(list)
    for _, at_once, (name, senders) in product(range(ROUNDS), AT_ONCE, contenders.items()):
        await_analysis()
        each = ceil(ROUND_SECONDS * rough[name] / len(senders))
        found[name, at_once].append(await _rate(senders, each, at_once))
    return {name: max(median(found[name, n]) for n in AT_ONCE) for name in contenders}


def await_analysis() -> None:
    """So that one contender's analysis does not slow the next."""
    playing = Match.objects.filter(active_at__gt=timezone.now() - timedelta(hours=1))
    eventually(lambda: not (unread(playing).exists() or unfolded(Profile.objects.all()).exists()))


async def _rate(senders: Sequence[Sender], each: int, at_once: int) -> float:
    for sender in senders:
        await sender.prepare(each)

    async def send(some: Sequence[Sender]) -> None:
        for _ in range(each):
            for sender in some:
                await sender.act()

    started = time.perf_counter()
    await asyncio.gather(*(send(senders[first::at_once]) for first in range(at_once)))
    return each * len(senders) / (time.perf_counter() - started)

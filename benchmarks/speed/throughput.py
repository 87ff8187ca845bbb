"""How many requests a second each contender answers, when it is asked as fast as it replies."""

import asyncio
import time
from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from itertools import product
from math import ceil
from statistics import median
from typing import Protocol

from analytics.folding import unfolded
from analytics.models import Profile
from analytics.reading import unread
from benchmarks.site import eventually
from benchmarks.sockets import JSON, Connection
from benchmarks.speed.tablets import Tablet, position_of
from games.models import Match
from games.services import Computer, create_match
from school.models import User
from school.tokens import issue_token

ROUNDS, ROUND_SECONDS = 3, 4
# Each contender is tried with each of these many requests under way, and its best one counts.
AT_ONCE = (1, 8)
# Fewer than any match of Adding takes.
MOVES_A_MATCH = 15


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
    """Plays Adding against the computer, in matches that were dealt beforehand."""

    def __init__(self, student: User, port: int) -> None:
        self.tablet = Tablet(student, port)
        self._matches: deque[Match] = deque()

    async def prepare(self, moves: int) -> None:
        while len(self._matches) <= 1 + moves // MOVES_A_MATCH:
            players: list[User | Computer] = [Computer(), self.tablet.student]
            self._matches.append(create_match(game="adding", options={}, players=players))
        self.tablet.sit(self._matches[0], 1)

    async def act(self) -> float:
        """Make one move, and return the seconds that it took."""
        while (position := position_of(self.tablet.match.pk, self.tablet.setup)).state.over:
            self._matches.popleft()
            self.tablet.sit(self._matches[0], 1)
        return await self.tablet.move(position)


class ApiPlayer(PagePlayer):
    def __init__(self, student: User, port: int) -> None:
        super().__init__(student, port)
        self.tablet.api = Connection(port, token=issue_token(user=student))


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
    playing = Match.objects.filter(seats__player__api_tokens__isnull=False)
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

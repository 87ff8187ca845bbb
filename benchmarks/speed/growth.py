"""The same class's moves and dashboard, in a small school and in a large one."""

import time
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from datetime import timedelta
from random import Random
from statistics import median
from uuid import UUID

from django.utils import timezone

from analytics.folding import unfolded
from analytics.models import Profile
from analytics.reading import unread
from benchmarks.history import simulated
from benchmarks.site import Site, eventually
from benchmarks.sockets import Connection
from benchmarks.speed.lesson import timed
from benchmarks.speed.schools import cookies_of, use
from benchmarks.speed.tablets import move_by_page
from games import bots, engine
from games.log import Draft
from games.models import Match, Move
from games.services import Computer, create_match
from school.models import SchoolClass, User

ROUNDS = 20
VISITS_A_ROUND = 5


class PagePlayer:
    """Plays Adding against the computer. So that choosing takes no time, it is done beforehand."""

    def __init__(self, student: User, port: int) -> None:
        self._student, self._connection = student, Connection(port, cookies_of(student))
        self._moves: deque[tuple[UUID, int, engine.Move]] = deque()

    def prepare(self, moves: int) -> None:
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
        await move_by_page(self._connection, *self._moves.popleft())
        return time.perf_counter() - started


async def medians(sites: Sequence[Site]) -> list[tuple[float, float]]:
    """For each site, the seconds of a move and of the class overview. The sites take turns."""
    rounds = [await _round_at(site) for site in sites]
    times: list[tuple[list[float], list[float]]] = [([], []) for _ in sites]
    for _ in range(ROUNDS):
        for site, one_round, (moves, visits) in zip(sites, rounds, times, strict=True):
            use(site.folder)
            await one_round(moves, visits)
    return [(median(moves), median(visits)) for moves, visits in times]


async def _round_at(site: Site) -> Callable[[list[float], list[float]], Awaitable[None]]:
    use(site.folder)
    school_class = SchoolClass.objects.order_by("pk")[0]
    teacher = Connection(site.port, cookies_of(school_class.teachers.get()))
    players = [PagePlayer(student, site.port) for student in school_class.students.all()]
    for player in players:
        player.prepare(ROUNDS)

    async def one_round(moves: list[float], visits: list[float]) -> None:
        moves += [await player.act() for player in players]
        _await_analysis()
        page = f"/classes/{school_class.pk}/"
        visits += [await timed(teacher, page) for _ in range(VISITS_A_ROUND)]

    return one_round


def _await_analysis() -> None:
    playing = Match.objects.filter(active_at__gt=timezone.now() - timedelta(hours=1))
    eventually(lambda: not (unread(playing).exists() or unfolded(Profile.objects.all()).exists()))

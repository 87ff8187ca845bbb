"""The same class's moves and dashboard, in a small school and in a large one."""

from collections.abc import Awaitable, Callable, Sequence
from statistics import median

from benchmarks.site import Site
from benchmarks.sockets import Connection
from benchmarks.speed.lesson import timed
from benchmarks.speed.schools import cookies_of, use
from benchmarks.speed.throughput import PagePlayer, await_analysis
from school.models import SchoolClass

ROUNDS = 20
VISITS_A_ROUND = 5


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
        await player.prepare(ROUNDS)

    async def one_round(moves: list[float], visits: list[float]) -> None:
        moves += [await player.act() for player in players]
        await_analysis()
        page = f"/classes/{school_class.pk}/"
        visits += [await timed(teacher, page) for _ in range(VISITS_A_ROUND)]

    return one_round

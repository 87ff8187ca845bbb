"""Each measurement, as rows of the table."""

import asyncio
import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from django.db import connection

from benchmarks.servers import free_port
from benchmarks.site import Site
from benchmarks.speed import floor, growth, kolibri, throughput
from benchmarks.speed.lesson import SECONDS_A_MOVE, give_lesson
from benchmarks.speed.schools import CLASS_SIZE, DATABASE, school_of, use
from benchmarks.speed.tablets import ApiTablet, Tablet
from benchmarks.web_servers import listening, web_line
from games.models import Move
from school.models import Role, SchoolClass, User

CLASSES = 10
SENDERS = 40
# What a process's memory may wander by, between the middle and the last third of a lesson.
STEADY = 1.02


class Row(NamedTuple):
    measure: str
    result: str
    target: str = ""
    is_met: bool = True


def moves_a_second(source: Path, kolibri_venv: Path) -> Iterator[Row]:
    site, port = school_of(source, classes=CLASSES), free_port()
    with connection.schema_editor() as editor:
        editor.create_model(floor.Row)
    students = list(User.objects.filter(role=Role.STUDENT).order_by("pk")[: 2 * SENDERS])
    first, second = students[:SENDERS], students[SENDERS:]
    shutil.rmtree(home := source.with_name("kolibri-home"), ignore_errors=True)
    with (
        site,
        listening([sys.executable, "-m", *web_line(floor.__name__, port)], port, env=site.env),
        kolibri.learners(kolibri_venv, home, SENDERS) as learners,
    ):
        contenders: dict[str, Sequence[throughput.Sender]] = {
            "floor": [throughput.Inserter(each, port) for each in first],
            "API": [throughput.ApiPlayer(each, site.port) for each in first],
            "page": [throughput.PagePlayer(each, site.port) for each in second],
            "Kolibri": learners,
        }
        rates = asyncio.run(throughput.rates(contenders))
    api, page, bare, rival = (rates[name] for name in ("API", "page", "floor", "Kolibri"))
    yield Row("Moves a second through the API", f"{api:.0f}")
    yield Row("… beside the bare view", f"{api / bare:.2f} of {bare:.0f}", "0.5", api >= bare / 2)
    times = f"{api / rival:.1f} times {rival:.0f}"
    yield Row(f"… beside Kolibri {kolibri.VERSION}", times, "3 times", api >= 3 * rival)
    drawn = f"{page:.0f}: {page / bare:.2f} of the bare view, {page / rival:.1f} times Kolibri"
    yield Row("Moves a second from the page, with their scenes drawn", drawn)


def a_lesson(site: Site, kind: type[Tablet], classes: int, seconds: float) -> Iterator[Row]:
    with site:
        playing = list(SchoolClass.objects.all()[:classes])
        lesson = asyncio.run(give_lesson(site, playing, kind, seconds))
    errors = lesson.errors + [line for line in site.output.splitlines() if " ERROR " in line]
    print(*errors[:5], sep="\n", end="\n" if errors else "", file=sys.stderr)
    way = "through the API" if kind is ApiTablet else "on the pages"
    children, rate = classes * CLASS_SIZE, len(lesson.moves) / seconds
    yield Row(
        f"{children} children {way}, {rate:.0f} moves a second: a move",
        f"{_spread(lesson.moves)}; {len(errors)} errors",
        "95% within 100 ms, no errors",
        _high(lesson.moves) <= 0.1 and not errors and rate >= 0.98 * children / SECONDS_A_MOVE,
    )
    yield Row("… a live board", _spread(lesson.boards))
    yield Row("… a class overview", _spread(lesson.overviews))
    delays = f"median {median(lesson.findings):.1f} s, 95% within {_high(lesson.findings):.1f} s"
    yield Row("… from answer to finding", delays, "95% within 5 s", _high(lesson.findings) <= 5)
    shared, resident = zip(*lesson.memory, strict=True)
    third = len(shared) // 3
    middle, last = mean(shared[third : 2 * third]), mean(shared[2 * third :])
    yield Row(
        "… memory of all processes",
        f"at most {max(shared):.0f} MB ({max(resident):.0f} MB resident); "
        f"middle third {middle:.0f} MB, last third {last:.0f} MB",
        "600 MB, not growing",
        max(shared) <= 600 and last <= STEADY * middle,
    )
    cores = ", ".join(f"{name} {share:.0%}" for name, share in lesson.cores.items())
    yield Row("… share of a core", cores)


def a_growing_log(source: Path) -> Iterator[Row]:
    sites, sizes = [], []
    for moves in (1_000_000, 10_000_000):
        sites.append(school_of(source, moves=moves))
        sizes.append(Move.objects.count() / 1e6)
    with sites[0], sites[1]:
        small, large = asyncio.run(growth.medians(sites))
    for what, before, after in zip(("A move", "A class overview"), small, large, strict=True):
        yield Row(
            f"{what} with {sizes[1]:.1f} million moves logged, against {sizes[0]:.1f}",
            f"{after / before:.2f} times: {1000 * after:.1f} ms, {1000 * before:.1f} ms",
            "1.2 times",
            after <= 1.2 * before,
        )
    use(source)
    stored = (source / DATABASE).stat().st_size / CLASS_SIZE / 1e6
    rows = Move.objects.count() / CLASS_SIZE
    yield Row("Stored for a child's year", f"{stored:.1f} MB, for {rows:,.0f} rows of the log")


def _high(seconds: Sequence[float]) -> float:
    return sorted(seconds)[int(0.95 * len(seconds))]


def _spread(seconds: Sequence[float]) -> str:
    return f"median {1000 * median(seconds):.0f} ms, 95% within {1000 * _high(seconds):.0f} ms"

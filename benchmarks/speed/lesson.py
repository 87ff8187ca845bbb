"""A whole school in one lesson: every child playing, and every teacher watching."""

import asyncio
import time
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from random import Random

import psutil
from django.db import connection
from django.utils import timezone

from analytics.models import Answer
from analytics.services import analyse_now
from benchmarks.site import Site
from benchmarks.sockets import Connection
from benchmarks.speed.schools import cookies_of
from benchmarks.speed.tablets import LessonTable, Tablet
from school.models import SchoolClass

SECONDS_A_MOVE = 2
# One child in this many shares a table with a classmate.
IN_PAIRS = 3
BOARD_SECONDS, OVERVIEW_SECONDS = 2, 30
# The children sit down during these seconds, which are not measured.
SITTING_DOWN = 20
# Play goes on for these after the measured seconds, so that the last answers meet the same load.
RUNNING_ON = 10


@dataclass
class Lesson:
    seconds: float
    moves: list[float] = field(default_factory=list)
    boards: list[float] = field(default_factory=list)
    overviews: list[float] = field(default_factory=list)
    # Seconds from each answer until the child's stored findings took it in.
    findings: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    # Of all the site's processes, every few seconds: proportional and resident megabytes.
    memory: list[tuple[float, float]] = field(default_factory=list)
    # The share of a core that each part used.
    cores: dict[str, float] = field(default_factory=dict)


async def give_lesson(
    site: Site, classes: Sequence[SchoolClass], kind: type[Tablet], seconds: float
) -> Lesson:
    lesson, rng = Lesson(seconds), Random(1)
    tables = [table for each in classes for table in _tables(each, kind, site.port)]
    teachers = [Connection(site.port, cookies_of(each.teachers.get())) for each in classes]
    start = time.monotonic() + SITTING_DOWN
    folds: defaultdict[int, list[tuple[str, datetime]]] = defaultdict(list)

    async def every(period: float, act: Callable[[], Awaitable[float]], times: list[float]) -> None:
        """On a fixed beat, so that a slow reply does not lighten the load."""
        due = time.monotonic() + rng.uniform(0, period)
        while max(due, time.monotonic()) < start + seconds + RUNNING_ON:
            await asyncio.sleep(due - time.monotonic())
            is_measured = start <= time.monotonic() < start + seconds
            try:
                taken = await act()
            except Exception as error:
                lesson.errors.append(repr(error))
            else:
                times.extend([taken] * is_measured)
            due += period

    async def play(table: LessonTable) -> None:
        await asyncio.sleep(rng.uniform(0, SITTING_DOWN * 0.75))
        await table.deal()
        await every(SECONDS_A_MOVE / len(table.tablets), table.move, lesson.moves)

    async with asyncio.TaskGroup() as tasks:
        for table in tables:
            tasks.create_task(play(table))
        for school_class, browser in zip(classes, teachers, strict=True):
            overview = partial(timed, browser, f"/classes/{school_class.pk}/")
            board = partial(timed, browser, f"/classes/{school_class.pk}/live/board/")
            tasks.create_task(every(OVERVIEW_SECONDS, overview, lesson.overviews))
            tasks.create_task(every(BOARD_SECONDS, board, lesson.boards))
        await asyncio.sleep(start - time.monotonic())
        began = timezone.now()
        tasks.create_task(every(0.2, partial(_note_folds, folds), []))
        await _watch_processes(site, lesson)
        ended = timezone.now()
    for table in tables:
        for tablet in table.tablets:
            tablet.close()
    lesson.findings = list(_delays(folds, began, ended))
    return lesson


async def timed(browser: Connection, page: str) -> float:
    started = time.perf_counter()
    reply = await browser.fetch("GET", page)
    if not reply.content:
        raise RuntimeError(f"{page} was empty: {reply.head!r}")
    return time.perf_counter() - started


def _tables(school_class: SchoolClass, kind: type[Tablet], port: int) -> Iterator[LessonTable]:
    tablets = [kind(student, port) for student in school_class.students.all()]
    paired = len(tablets) // IN_PAIRS // 2 * 2
    yield from map(LessonTable, tablets[:paired:2], tablets[1:paired:2])
    yield from map(LessonTable, tablets[paired:])


async def _note_folds(folds: defaultdict[int, list[tuple[str, datetime]]]) -> float:
    """For each child, the newest answer in their findings, and when that was first seen there."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT student_id, CAST(last_answer_at AS TEXT) FROM analytics_profile")
        rows, now = cursor.fetchall(), timezone.now()
    for student, newest in rows:
        if not folds[student] or folds[student][-1][0] != newest:
            folds[student].append((newest, now))
    return 0


def _delays(
    folds: dict[int, list[tuple[str, datetime]]], began: datetime, ended: datetime
) -> Iterator[float]:
    # So that an answer which the worker never even read is counted, as never having arrived.
    analyse_now(active_since=began)
    answers = Answer.objects.filter(student__in=list(folds), at__range=(began, ended))
    for student, at in answers.values_list("student", "at"):
        seen = folds[student]
        first = bisect_left(seen, str(at.replace(tzinfo=None)), key=lambda fold: fold[0])
        yield (seen[first][1] - at).total_seconds() if first < len(seen) else float("inf")


async def _watch_processes(site: Site, lesson: Lesson) -> None:
    top = psutil.Process(site.process.pid)
    processes = [top, *top.children(recursive=True)]
    parts = {
        "web": [each for each in processes if each.ppid() != top.pid and each is not top],
        "worker": [each for each in processes if each.cmdline()[-2:] == ["--queues", "celery"]],
        "children": [psutil.Process()],
    }

    def used() -> dict[str, float]:
        return {name: sum(sum(p.cpu_times()[:2]) for p in part) for name, part in parts.items()}

    def megabytes() -> tuple[float, float]:
        held = [process.memory_full_info() for process in processes]
        return sum(each.pss for each in held) / 1e6, sum(each.rss for each in held) / 1e6

    before, end = used(), time.monotonic() + lesson.seconds
    while (left := end - time.monotonic()) > 0:
        lesson.memory.append(await asyncio.to_thread(megabytes))
        await asyncio.sleep(min(left, 5))
    lesson.cores = {name: (now - before[name]) / lesson.seconds for name, now in used().items()}

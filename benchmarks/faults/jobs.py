"""Faults of the broker and of the jobs that it carries."""

import shutil
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

import redis
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from analytics.models import Answer, Cursor
from analytics.reading import unread
from analytics.tasks import analyse_matches
from benchmarks.faults import queues
from benchmarks.faults.checks import DAMAGED
from benchmarks.faults.trial import FailedError, Trial, require, wait_until
from benchmarks.servers import Server
from games.models import Match
from games.services import Computer, TableSettings, create_match


@contextmanager
def _away(broker: Server | None) -> Iterator[None]:
    if broker:
        broker.stop()
    else:
        # A file takes the folder's place, so that nothing can make it again.
        folder = settings.DATA_DIR / "queue"
        aside = folder.rename(folder.with_name("queue-aside"))
        while not folder.is_file():
            shutil.rmtree(folder, ignore_errors=True)
            folder.touch()
    try:
        yield
    finally:
        if broker:
            broker.start()
        else:
            folder.unlink()
            shutil.copytree(aside, folder, dirs_exist_ok=True)
            shutil.rmtree(aside)


def broker_down(trial: Trial) -> str:
    with _away(trial.installation.broker):
        return _see_analysis_stand_still(trial, trial.outage)


def broker_frozen(trial: Trial) -> str:
    """Worse than one that is down: it takes connections, and answers none."""
    broker = trial.installation.broker
    assert broker is not None
    broker.process.send_signal(signal.SIGSTOP)
    try:
        return _see_analysis_stand_still(trial, trial.outage / 4)
    finally:
        broker.process.send_signal(signal.SIGCONT)


def _see_analysis_stand_still(trial: Trial, seconds: float) -> str:
    # The workers may have jobs in hand at first.
    time.sleep(seconds / 2)
    since = timezone.now()
    time.sleep(seconds / 2)
    trial.let_each_move(4)
    require("the analysis stood still", not Answer.objects.filter(at__gte=since).exists())
    return f"no analysis for {seconds:.0f} s"


def _gather(trial: Trial) -> None:
    trial.let_each_move(6)
    wait_until("tasks gather", lambda: queues.waiting() > 1)


def queue_lost(trial: Trial) -> str:
    with queues.workers_held(trial.installation):
        _gather(trial)
        lost = queues.waiting()
        if broker := trial.installation.broker:
            redis.Redis.from_url(broker.url).flushall()
        else:
            shutil.rmtree((settings.DATA_DIR / "queue").rename(settings.DATA_DIR / "lost"))
    return f"{lost} tasks lost"


def tasks_twice(trial: Trial) -> str:
    with queues.workers_held(trial.installation):
        _gather(trial)
        tasks = queues.take_all()
        # Side by side, so that two workers take the same task at the same moment.
        queues.put(copy for task in tasks for copy in (task, task))
        require("the copies are queued", queues.waiting() >= 2 * len(tasks) > 0)
    wait_until("the workers take them", lambda: not queues.waiting())
    return f"{len(tasks)} tasks doubled"


def tasks_reversed(trial: Trial) -> str:
    # A sweep that a worker has already taken reads in order, and then this is tried again.
    for _ in range(3):
        since = timezone.now()
        with queues.workers_held(trial.installation):
            _play_into_new_matches(trial)
            tasks = queues.take_all()
            for match in unread(Match.objects.all()).order_by("-started_at"):
                analyse_matches.delay(str(match.pk))
            queues.put(reversed(tasks))
        wait_until("the workers take them", lambda: not queues.waiting())
        stored = Answer.objects.filter(at__gte=since).order_by("student", "pk")
        if late := sum(a.student_id == b.student_id and a.at > b.at for a, b in pairwise(stored)):
            return f"older answers came after newer, {late} ×"
    raise FailedError("no answer arrived out of order")


def _play_into_new_matches(trial: Trial) -> None:
    """So that a child has unread answers in two matches, the older of which can come second."""
    trial.let_each_move(4)
    for player in trial.classroom.players:
        player.table.match = None
    trial.let_each_move(6)


def analysis_raises(trial: Trial) -> str:
    players = trial.classroom.players
    with transaction.atomic():
        match = create_match(
            game="adding",
            options={},
            players=[Computer(), players[0].user],
            table=TableSettings(faces=DAMAGED),
        )
    wait_until("its analysis fails", Cursor.objects.filter(match=match, has_failed=True).exists)
    newer = Answer.objects.filter(at__gte=timezone.now()).order_by().values("student").distinct()
    wait_until("every child's later play is analysed", lambda: newer.count() == len(players))
    return "1 match failed, and later ones were analysed"

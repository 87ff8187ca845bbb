"""One fault: play, break something, play on, and check."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from django.db import connections
from django.utils import timezone

from benchmarks.faults import checks
from benchmarks.faults.children import Classroom
from benchmarks.faults.installation import SET_UPS, Installation, living
from benchmarks.site import eventually
from flipsum.models import Job, JobRun
from flipsum.serving.processes import Part
from flipsum.tasks import heartbeat
from games.models import Match
from games.services import Computer, TableSettings, create_match


class FailedError(Exception):
    """The fault did not bite, or the site did not get over it."""


def wait_until(what: str, check: Callable[[], object], seconds: float = 60) -> None:
    try:
        eventually(check, seconds)
    except TimeoutError:
        raise FailedError(f"not within {seconds:.0f} s: {what}") from None


def require(what: str, holds: object) -> None:
    if not holds:
        raise FailedError(f"not so: {what}")


@dataclass(frozen=True)
class Trial:
    installation: Installation
    classroom: Classroom
    outage: float

    def let_each_move(self, times: int = 3) -> None:
        before = self.classroom.moves
        wait_until(
            "every child moves",
            lambda: all(b >= a + times for a, b in zip(before, self.classroom.moves, strict=True)),
        )


@dataclass(frozen=True)
class Fault:
    # Returns what showed that it bit.
    cause: Callable[[Trial], str]
    # The only refusals that children may meet.
    refusals: tuple[str, ...] = ()
    set_ups: tuple[str, ...] = SET_UPS
    # Otherwise every process must come through it without being started again.
    kills: bool = False


def run(fault: Fault, trial: Trial) -> tuple[list[str], list[str]]:
    """The cells of the fault's row, and what went wrong."""
    classroom, seen, caught_up = trial.classroom, "", ""
    processes = trial.installation.processes(*Part)
    try:
        with classroom.playing():
            trial.let_each_move()
            seen = fault.cause(trial)
            trial.let_each_move()
        stopped = time.monotonic()
        wait_until("the workers catch up", checks.is_analysed)
        caught_up = f"{time.monotonic() - stopped:.1f} s"
        _see_jobs_run(trial)
        require("no process died of it", fault.kills or living(processes) == processes)
        wrong = [*checks.logged_once(classroom.ledger), *checks.replays(), *checks.equals_rebuild()]
    except (FailedError, TimeoutError) as error:
        wrong = [str(error)]
    finally:
        connections.close_all()
    refusals = classroom.refusals
    wrong += [f"children met: {kind}" for kind in refusals if kind not in fault.refusals]
    met = ", ".join(f"{count} × {kind}" for kind, count in refusals.items()) or "none"
    slowest = max(player.tally.slowest_move for player in classroom.players)
    return [seen, str(sum(classroom.moves)), met, f"{slowest:.2f} s", caught_up], wrong


def _see_jobs_run(trial: Trial) -> None:
    """Only beat and a worker together stop a match whose time is up."""
    now = timezone.now()
    heartbeat.apply_async((Job.LONG_WORKER,), queue="long")
    match = create_match(
        game="adding",
        options={},
        players=[trial.classroom.players[0].user, Computer()],
        table=TableSettings(ends_at=now - timedelta(seconds=1)),
    )
    wait_until("beat sends jobs", Match.objects.filter(pk=match.pk, ended_at__isnull=False).exists)
    answered = JobRun.objects.filter(job=Job.LONG_WORKER, at__gte=now)
    wait_until("the long worker answers", answered.exists)
    wait_until("the workers catch up", checks.is_analysed)

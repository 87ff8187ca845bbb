"""What one answer costs the worker, in bytes written and processor time. Linux and SQLite.

python -m benchmarks.worker_cost [--classes 10] [--seconds 240]

Simulated children with a year's history play the computer, each moving every six seconds on
average. There is no server and no waiting: this makes a batch's moves, then runs the worker's
job on them. The bytes are all that the job passes to write calls, which is SQLite's write-ahead
log. Checkpoints are off, as moves share them. They copy each page at most once more.
"""

import argparse
import math
import os
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

import psutil

from flipsum.cli.database import open_database

if TYPE_CHECKING:
    from games.models import Match
    from school.models import User

SECONDS_PER_MOVE = 6
# The longest that a busy web process collects moves for one task.
BATCH_SECONDS = 2
# What this measures of 0.1.0 in a lesson of ten classes. The target is a tenth.
RELEASED_BYTES = 217_000


class Player:
    """A simulated child who plays the recommended game, match after match."""

    def __init__(self, student: "User") -> None:
        from benchmarks.history import simulated

        self.student, self.child, self.rng = student, simulated(student), Random(student.pk)
        self._deal()

    def _deal(self) -> None:
        from games import bots
        from games.services import Computer, create_match
        from tutoring.recommendations import recommendation_for

        advice, players = recommendation_for(self.student), (self.student, Computer())
        self.match = create_match(game=advice.game, options=advice.options, players=players)
        self.memory = bots.Memory()

    def move(self) -> "Match":
        from games import engine
        from games.services import make_move

        if self.match.is_over:
            self._deal()
        match = self.match
        view = engine.view_of(match.position, 0)
        move, self.memory = self.child.choose(view, self.memory, rng=self.rng)
        make_move(match=match, move=move, version=match.version, key=str(match.version))
        return match


@dataclass
class Cost:
    answers: int = 0
    written: int = 0
    seconds: float = 0
    commits: int = 0
    process: psutil.Process = field(default_factory=psutil.Process)

    def add(self, matches: list["Match"]) -> None:
        from django.db import connection

        from analytics.services import analyse_matches

        def count_commits(sql: str) -> None:
            is_write = sql.lstrip().startswith(("INSERT", "UPDATE", "DELETE"))
            self.commits += sql == "COMMIT" or (is_write and not connection.in_atomic_block)

        connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
        answers, written = _last_answer(), self.process.io_counters().write_chars
        connection.connection.set_trace_callback(count_commits)
        started = time.process_time()
        analyse_matches(match_ids=[match.pk for match in matches])
        self.seconds += time.process_time() - started
        connection.connection.set_trace_callback(None)
        self.written += self.process.io_counters().write_chars - written
        self.answers += _last_answer() - answers

    def __str__(self) -> str:
        return (
            f"{self.written / self.answers / 1000:6.1f} KB, "
            f"{1000 * self.seconds / self.answers:5.2f} ms and "
            f"{self.commits / self.answers:4.2f} commits for each of {self.answers} answers"
        )


def _last_answer() -> int:
    from analytics.models import Answer

    return Answer.objects.latest("pk").pk


def measure(classes: int, seconds: int) -> int:
    from django.db import connection

    from analytics.services import analyse_now, update_outdated
    from benchmarks.history import copy_class, make_class
    from games.signals import log_grew
    from school.models import Role, User

    connection.cursor().execute("PRAGMA synchronous=OFF")
    if not User.objects.exists():
        make_class(30, 36)
    # A kept class may be of another version, and this does not measure the upgrade.
    update_outdated(seconds=math.inf)
    copy_class(classes - 1)
    # No task is queued, as this runs the job itself.
    log_grew.receivers.clear()
    rng, players = Random(1), [*map(Player, User.objects.filter(role=Role.STUDENT))]
    connection.cursor().execute("PRAGMA wal_autocheckpoint=0")
    analyse_now()

    lesson, alone = Cost(), Cost()
    for _ in range(seconds // BATCH_SECONDS):
        lesson.add([p.move() for p in players if rng.random() < BATCH_SECONDS / SECONDS_PER_MOVE])
    print(f"{len(players)} children in a lesson: {lesson}")
    print(f"  That is {lesson.seconds / seconds:.0%} of a core.")
    while alone.answers < 100:
        alone.add([rng.choice(players).move()])
    print(f"A task for every move: {alone}")
    is_met = lesson.written / lesson.answers <= RELEASED_BYTES / 10
    print(f"Target in a lesson, {RELEASED_BYTES / 10_000:.1f} KB: {'met' if is_met else 'missed'}")
    return int(not is_met)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--classes", type=int, default=10)
    parser.add_argument("--seconds", type=int, default=240, help="of the simulated lesson")
    parser.add_argument("--class-from", type=Path, help="a database with the class, to save time")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FLIPSUM_DATA_DIR"] = folder
        if arguments.class_from:
            Path(folder, "flipsum.sqlite3").write_bytes(arguments.class_from.read_bytes())
        open_database()
        return measure(arguments.classes, arguments.seconds)


if __name__ == "__main__":
    raise SystemExit(main())

"""How fast the analysis takes in a school's log, and then one more answer.

python -m benchmarks.analysis_speed
"""

import os
import tempfile
import time
from collections.abc import Callable
from datetime import timedelta
from random import Random
from statistics import median

from flipsum.cli.database import open_database

CHILDREN = 16
MOVES = 25_000


def seconds(job: Callable[[], object]) -> float:
    started = time.perf_counter()
    job()
    return time.perf_counter() - started


def write_logs() -> None:
    """Simulated children play every game in turn against the computer."""
    from django.db import transaction

    from games import bots, engine
    from games.models import Match, Move, Seat
    from school.models import Role, School, User

    rng, games = Random(1), list(engine.CATALOGUE)
    school = School.objects.create(name="Simulated", is_simulated=True)
    students = [
        User.objects.create(school=school, username=f"child{n}", role=Role.STUDENT, recorded_age=7)
        for n in range(CHILDREN)
    ]
    moves = 0
    while moves < MOVES:
        setup = engine.deal(rng.choice(games), {}, rng=rng)
        players = bots.make_child(7, rng=rng), bots.Computer()
        played = list(bots.play_match(setup, players, rng=rng, time_limit=600))
        match = Match(school=school, seed=0, snapshot={}, log_length=len(played))
        match.game, match.players, match.options = setup.game.key, 2, setup.options
        match.layout = setup.layout
        start = match.started_at - timedelta(minutes=MOVES - moves + 20)
        with transaction.atomic():
            match.save()
            Seat.objects.create(match=match, number=0, player=rng.choice(students))
            Move.objects.bulk_create(
                Move(
                    match=match,
                    number=step.version,
                    version=step.version,
                    actor=Move.Actor.CHILD if step.move.seat == 0 else Move.Actor.COMPUTER,
                    at=start + timedelta(seconds=clock),
                    **step.move._asdict(),
                )
                for step, _, clock in played
            )
        moves += len(played)


def measure() -> None:
    from analytics import services
    from analytics.models import Answer
    from games import engine
    from games.services import Computer, create_match, log_second_look
    from school.models import User

    write_logs()
    print(f"{MOVES:,} moves of {CHILDREN} children: {seconds(services.analyse_now):.1f} s")
    print(f"Rebuilding their {Answer.objects.count():,} answers: {seconds(services.rebuild):.1f} s")

    match = create_match(game="adding", options={}, players=[User.objects.all()[0], Computer()])
    question, times = engine.Question(engine.Kind.SUM, (7, 5)), []
    for key in range(20):
        log_second_look(match=match, seat=0, question=question, given=11, key=str(key))
        times.append(seconds(lambda: services.analyse_matches(match_ids=[match.pk])))
    print(f"One more answer: {1000 * median(times):.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FLIPSUM_DATA_DIR"] = folder
        open_database()
        measure()

"""How fast the administrator's pages answer for a school of 1,000 children after a year of play.

python -m benchmarks.school_overview [--children 1000] [--requests 20]

These pages read each child's daily counts and progress, and never the log. So those are filled in
directly, at the size that 190 days of play would give them, with the matches of the last two weeks.
"""

import argparse
import os
import tempfile
import time
from datetime import timedelta
from random import Random
from statistics import median, quantiles
from typing import TYPE_CHECKING

from flipsum.cli.database import open_database

if TYPE_CHECKING:
    from school.models import School, User

CLASS_SIZE, SCHOOL_DAYS, RECENT_MATCHES = 25, 190, 20
# About what a year's learner model weighs. It lies in the same row as the daily counts.
MODEL_BYTES = 25_000
TARGET_MS = 500


def add_children(school: "School", count: int) -> list["User"]:
    """In classes that each have their age's sequence, with the longest one for the whole school."""
    from school.models import Role, SchoolClass, User
    from tutoring.sequences import services

    services.add_ready_sequences(school=school)
    services.assign(sequence=school.sequences.get(ready_key="section-d"), target=school)
    children = []
    for number, first in enumerate(range(0, count, CLASS_SIZE)):
        age, room = 4 + number % 5, SchoolClass.objects.create(school=school, name=f"Room {number}")
        pupils = User.objects.bulk_create(
            User(school=school, username=f"child{n}", role=Role.STUDENT, recorded_age=age)
            for n in range(first, min(first + CLASS_SIZE, count))
        )
        room.students.set(pupils)
        services.assign(sequence=school.sequences.get(ready_key=f"age-{age}"), target=room)
        children += pupils
    return children


def add_a_year(school: "School", children: list["User"]) -> None:
    from django.utils import timezone

    from analytics.models import Cursor, LearnerSnapshot, Profile
    from games.models import Match
    from tutoring.models import Progress, Step

    rng, now = Random(1), timezone.now()
    today = now.date().toordinal()
    days = [day for day in range(today - 365, today + 1) if day % 7 not in (0, 6)][-SCHOOL_DAYS:]
    steps = list(Step.objects.select_related("sequence"))
    for child in children:
        counts = [[day, rng.randrange(20, 80), rng.randrange(3)] for day in days]
        profile, state = Profile.objects.create(student=child), rng.randbytes(MODEL_BYTES)
        LearnerSnapshot.objects.create(profile=profile, daily_counts=counts, state=state)
        theirs = [s for s in steps if s.sequence.ready_key in (f"age-{child.age}", "section-d")]
        Progress.objects.bulk_create(
            Progress(student=child, step=step, matches=step.matches, completed_at=now)
            for step in theirs[: rng.randrange(len(theirs) + 1)]
        )
        empty = {"options": {}, "layout": [], "snapshot": {}, "players": 2, "seed": 0}
        matches = Match.objects.bulk_create(
            Match(school=school, log_length=90, active_at=now - timedelta(hours=16 * n), **empty)
            for n in range(RECENT_MATCHES)
        )
        Cursor.objects.bulk_create(Cursor(match=match, read_to=90) for match in matches)


def measure(children: int, requests: int) -> None:
    from django.db import transaction
    from django.test import Client
    from django.urls import reverse

    from school.models import Role, School, User

    with transaction.atomic():
        school = School.objects.create(name="Simulated", is_simulated=True)
        add_a_year(school, add_children(school, children))
    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.create(school=school, username="a", role=Role.ADMINISTRATOR))
    overview, longest = "dashboards:school-overview", school.sequences.get(ready_key="section-d")
    pages = {
        "overview, four weeks": reverse(overview),
        "overview, all dates": f"{reverse(overview)}?since=",
        "who has what": reverse("dashboards:assignments"),
        "a sequence's progress": reverse("dashboards:progress", args=[longest.pk]),
    }
    print(f"{children} children; target for the overview {TARGET_MS} ms")
    for name, url in pages.items():
        times = []
        for _ in range(requests + 1):
            started = time.perf_counter()
            assert client.get(url).status_code == 200
            times.append(1000 * (time.perf_counter() - started))
        # The first request also loads the templates.
        warm = times[1:]
        slow = quantiles(warm, n=20, method="inclusive")[-1]
        print(f"{name:24} median {median(warm):5.0f} ms   95th percentile {slow:5.0f} ms")
    if hasattr(os, "getloadavg"):
        print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--children", type=int, default=1000)
    parser.add_argument("--requests", type=int, default=20)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FLIPSUM_DATA_DIR"] = folder
        open_database()
        measure(arguments.children, arguments.requests)


if __name__ == "__main__":
    main()

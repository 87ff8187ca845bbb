"""How long a recommended match lasts.

python -m benchmarks.match_length [--children 10] [--seed 1] [--pace slow] [--game KEY]

At each rung of the ladder, simulated children of the game's least age each play one match against
the computer, through the site's pages. The clock is that of `benchmarks.sitting_pace`.
"""

import argparse
import os
import tempfile
from random import Random
from statistics import median
from typing import TYPE_CHECKING

from flipsum.cli.database import open_database

if TYPE_CHECKING:
    from tutoring.recommender.ladder import Rung

MINUTES, USUALLY = 10, 0.75
# A match is given up after this long.
MAX_MINUTES = 60


def minutes_of(rung: "Rung", seed: int, *, is_quick: bool) -> float:
    from benchmarks.sitting_pace.screen import Screen
    from benchmarks.sitting_pace.sitting import Sitting
    from games.bots import make_child
    from school.models import Role, School

    school = School.objects.get_or_create(name="Length (simulated)", is_simulated=True)[0]
    name, age = f"child{school.people.count()}", rung.min_age
    student = school.people.create(username=name, name=name, role=Role.STUDENT, recorded_age=age)
    sitting = Sitting(student, make_child(age, rng=Random(seed)), seed, Screen(60 * MAX_MINUTES))
    sitting.play_match(rung, is_quick=is_quick)
    return sitting.screen.now / 60


def measure(children: int, seed: int, pace: str, games: list[str]) -> int:
    from tutoring.recommender.ladder import LADDER

    print(f"| game | options | median, minutes | within {MINUTES} minutes |")
    print("| --- | --- | --- | --- |")
    rng, everything = Random(seed), []
    for rung in (rung for rung in LADDER if not games or rung.game in games):
        seeds = [rng.getrandbits(32) for _ in range(children)]
        lengths = [minutes_of(rung, each, is_quick=pace == "quick") for each in seeds]
        everything += lengths
        within = f"{sum(each <= MINUTES for each in lengths)} of {children}"
        print(
            f"| {rung.game} | {rung.options_to_play} | {median(lengths):.1f} | {within} |",
            flush=True,
        )
    share = sum(each <= MINUTES for each in everything) / len(everything)
    print(f"Median {median(everything):.1f} minutes, and {share:.0%} within {MINUTES}.")
    return 0 if share >= USUALLY else 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--children", type=int, default=10, help="for each rung")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--pace", choices=("slow", "quick"), default="slow")
    parser.add_argument("--game", action="append", default=[], help="only this game's rungs")
    arguments = parser.parse_args()
    # A thread may still be queueing the last moves' task in it.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ |= {"FLIPSUM_DATA_DIR": folder, "FLIPSUM_MOVES_PER_SECOND": "10000"}
        open_database()
        return measure(arguments.children, arguments.seed, arguments.pace, arguments.game)


if __name__ == "__main__":
    raise SystemExit(main())

"""Time and memory of `flipsum analyse` on made-up tables of up to a million answers.

python -m benchmarks.analyse_speed
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path

MAX_SECONDS = 15
MAX_MEGABYTES = 1000
# Answers and learners. Findings are worked out for each learner, so their number matters too.
SHAPES = ((100_000, 500), (1_000_000, 5000), (1_000_000, 20_000), (1_000_000, 1))


def write_table(path: Path, answers: int, learners: int) -> None:
    """Every column is filled in, learners are interleaved, and about one answer in six is wrong."""
    chance, start = random.Random(1), datetime.fromisoformat("2025-01-06T09:00:00")
    with path.open("w") as file:
        file.write("learner,a,op,b,given,at,goal,seconds,age\n")
        for row in range(answers):
            child, a, b = row % learners, chance.randrange(10), chance.randrange(10)
            op = "-" if a >= b and chance.random() < 0.5 else "+"
            given = a + b if op == "+" else a - b
            if chance.random() < 0.05 + child % 5 * 0.06:
                given = abs(given + chance.choice((-2, -1, 1, 2)))
            at = (start + timedelta(seconds=7 * row)).isoformat()
            rest = f"{at},{chance.randrange(19)},{chance.uniform(1, 12):.3f},{6 + child % 3}"
            file.write(f"child{child},{a},{op},{b},{given},{rest}\n")


def main() -> None:
    print("answers    learners  seconds  CPU seconds  peak MB")
    missed = False
    for answers, learners in SHAPES:
        with tempfile.TemporaryDirectory() as folder:
            table = Path(folder, "answers.csv")
            write_table(table, answers, learners)
            started = time.perf_counter()
            command = [sys.executable, "-m", "flipsum", "analyse", str(table)]
            process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
        if status:
            sys.exit("flipsum analyse failed")
        cpu, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
        print(f"{answers:>9,} {learners:>9,} {seconds:>8.1f} {cpu:>12.1f} {megabytes:>8.0f}")
        missed |= seconds > MAX_SECONDS or megabytes > MAX_MEGABYTES
    if missed:
        sys.exit(f"Over the target of {MAX_SECONDS} s and {MAX_MEGABYTES} MB")


if __name__ == "__main__":
    main()

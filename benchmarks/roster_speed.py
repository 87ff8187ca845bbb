"""Time and memory of `flipsum roster` on made-up schools, and how long it keeps a writer waiting.

python -m benchmarks.roster_speed [CHILDREN ...]
"""

import csv
import io
import json
import os
import random
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from openpyxl import Workbook

MAX_SECONDS = {1000: 3, 10_000: 20}
MAX_MEGABYTES = 500
MAX_WAIT = 1.0
CLASS_SIZE = 25

Child = tuple[str, str, str, int, str]


def make_children(count: int, *, moved: int = 0) -> list[Child]:
    """Id, first name, last name, class and birth date. `moved` changes last names and classes."""
    firsts, chance, classes = random.Random(0), random.Random(moved + 1), count // CLASS_SIZE
    syllables = ["an", "bé", "cho", "da", "el", "fi", "go", "ha", "li", "mo", "ña", "ru"]
    return [
        (
            f"s{number:06}",
            "".join(firsts.choices(syllables, k=2)).title(),
            "".join(chance.choices(syllables, k=3)).title(),
            (number // CLASS_SIZE + moved) % classes,
            f"{2018 + number % 4}-{1 + number % 12:02}-{1 + number % 28:02}",
        )
        for number in range(count)
    ]


def as_csv(header: str, rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([header.split(","), *rows])
    return text.getvalue().encode()


def write(path: Path, children: list[Child]) -> None:
    header = "ID,First name,Last name,Class,Date of birth"
    if path.suffix == ".csv":
        path.write_bytes(as_csv(header, children))
    elif path.suffix == ".xlsx":
        book = Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in [header.split(","), *children]:
            sheet.append(row)
        book.save(path)
    else:
        write_oneroster(path, children)


def write_oneroster(path: Path, children: list[Child]) -> None:
    classes = sorted({child[3] for child in children})
    users = [(*child[:3], "student", "") for child in children]
    users += [(f"t{each}", "Teacher", f"Of {each}", "teacher", "") for each in classes]
    places = [(child[3], child[0]) for child in children] + [(c, f"t{c}") for c in classes]
    tables = {
        "users": as_csv("sourcedId,givenName,familyName,role,status", users),
        "classes": as_csv("sourcedId,title", [(each, f"Class {each}") for each in classes]),
        "enrollments": as_csv("classSourcedId,userSourcedId", places),
        "demographics": as_csv("sourcedId,birthDate", [(c[0], c[4]) for c in children]),
    }
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in tables.items():
            archive.writestr(f"{name}.csv", data)


@contextmanager
def another_writer(database: Path) -> Iterator[list[float]]:
    """Asks for the write lock twenty times a second, as moves would. Yields its waits."""
    waits, done = [0.0], threading.Event()

    def keep_writing() -> None:
        with closing(sqlite3.connect(database, timeout=60, isolation_level=None)) as connection:
            while not done.wait(0.05):
                asked = time.perf_counter()
                connection.execute("BEGIN IMMEDIATE")
                waits.append(time.perf_counter() - asked)
                connection.execute("COMMIT")

    writer = threading.Thread(target=keep_writing)
    writer.start()
    try:
        yield waits
    finally:
        done.set()
        writer.join()


def run(data: Path, path: Path, children: int, *options: str) -> tuple[float, float, float]:
    """Seconds, CPU seconds and peak megabytes."""
    command = [sys.executable, "-m", "flipsum", "roster", str(path), "--json", *options]
    started = time.perf_counter()
    with tempfile.TemporaryFile() as output:
        environment = {**os.environ, "FLIPSUM_DATA_DIR": str(data), "DATABASE_URL": ""}
        process = subprocess.Popen(
            command, env=environment, stdout=output, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
        output.seek(0)
        if status or json.load(output)["students"] != children:
            sys.exit("flipsum roster failed")
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def measure(children: int, suffix: str, folder: Path) -> bool:
    """Prints a first import and one that changes every child. True if both meet the targets."""
    data, path, is_met = folder / "data", folder / f"roster{suffix}", True
    (folder / "one.txt").write_text("Ana")
    run(data, folder / "one.txt", 1, "--dry-run")
    for moved, name in enumerate(("new", "changed")):
        write(path, make_children(children, moved=moved))
        with another_writer(data / "flipsum.sqlite3") as waits:
            seconds, cpu, megabytes = run(data, path, children)
        figures = f"{seconds:>8.1f} {cpu:>12.1f} {megabytes:>8.0f} {max(waits):>13.2f}"
        print(f"{children:>8,}  {suffix:<5} {name:<8} {figures}", flush=True)
        is_met &= seconds <= MAX_SECONDS.get(children, seconds)
        is_met &= megabytes <= MAX_MEGABYTES and max(waits) <= MAX_WAIT
    return is_met


def main() -> None:
    print("children  file  import    seconds  CPU seconds  peak MB  longest wait")
    is_met = True
    for children in map(int, sys.argv[1:] or MAX_SECONDS):
        for suffix in (".csv", ".xlsx", ".zip"):
            with tempfile.TemporaryDirectory() as folder:
                is_met &= measure(children, suffix, Path(folder))
    if not is_met:
        sys.exit("Over a target")


if __name__ == "__main__":
    main()

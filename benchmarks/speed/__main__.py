import argparse
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

import benchmarks.speed
from flipsum.cli.database import open_database

PARTS = ("pages", "api", "capacity", "memory", "postgresql", "growth")


def measure(given: argparse.Namespace, folder: Path) -> bool:
    source = folder / "one-class"
    os.environ["FLIPSUM_DATA_DIR"] = str(source / "data")
    # The simulated children read the database from the event loop.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    for service in ("DATABASE_URL", "REDIS_URL"):
        os.environ.pop(service, None)
    open_database()
    from benchmarks.speed import measures, postgresql, schools, tablets

    def lessons(kind: type[tablets.Tablet], seconds: int) -> Iterator[measures.Row]:
        for classes in given.classes or [measures.CLASSES]:
            site = schools.school_of(source, classes=max(classes, measures.CLASSES))
            yield from measures.a_lesson(site, kind, classes, seconds)

    schools.one_class(source)
    parts = {
        "pages": lambda: lessons(tablets.Tablet, given.seconds),
        "api": lambda: lessons(tablets.ApiTablet, given.seconds),
        "capacity": lambda: measures.capacity(source, given.classes, given.seconds),
        "memory": lambda: lessons(tablets.Tablet, measures.WHOLE_LESSON_SECONDS),
        "postgresql": lambda: postgresql.a_lesson(source, given.classes, given.seconds),
        "growth": lambda: measures.a_growing_log(source),
    }
    print("| measure | result | target |\n| --- | --- | --- |")
    all_met = True
    for part in given.only or PARTS:
        for row in parts[part]():
            missed = "" if row.is_met else " **missed**"
            print(f"| {row.measure} | {row.result} | {row.target}{missed} |", flush=True)
            all_met &= row.is_met
    return all_met


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=benchmarks.speed.__doc__)
    parser.add_argument("--only", action="append", choices=PARTS)
    parser.add_argument("--seconds", type=int, default=90, help="how long a lesson is measured")
    parser.add_argument("--classes", action="append", type=int, choices=range(1, 41), help="of 30")
    parser.add_argument("--keep", type=Path, help="a folder to keep the data in, to start sooner")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        raise SystemExit(not measure(arguments, (arguments.keep or Path(temporary)).absolute()))

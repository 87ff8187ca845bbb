"""The limits of `flipsum roster`, `replay` and `analyse`."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial

import psutil

from benchmarks.limits import files
from benchmarks.limits.files import class_list, megabytes, sheet_rows, workbook, zipped
from benchmarks.limits.trials import MEGABYTE, Cost, Trial, metered
from benchmarks.site import Site

# Makes a file's contents. None stands for a file that never ends.
Maker = Callable[[], bytes] | None

LONG_SHEET = [*sheet_rows(1), b'<row r="1000000"><c/></row>']

ROSTERS_READ: list[tuple[str, Maker, str]] = [
    ("20 MB and 200,000 rows", lambda: class_list(200_000, 20 * MEGABYTE), "students 200,000"),
    (
        "200 MB unpacked",
        lambda: zipped({"a.csv": [class_list(20_000, 200 * MEGABYTE)]}),
        "students 20,000",
    ),
    ("a workbook of 200,000 rows", lambda: workbook(sheet_rows(200_000)), "students 200,000"),
    (
        "30 sheets formatted down to row 1,000,000",
        lambda: workbook(LONG_SHEET, sheets=30),
        "students 30",
    ),
]
ROSTERS_REFUSED: list[tuple[str, Maker, str]] = [
    ("20 MB and a byte", lambda: class_list(1000, 20 * MEGABYTE + 1), "over 20 MB"),
    ("an endless file", None, "over 20 MB"),
    ("200,001 rows", lambda: class_list(200_001), "over 200,000 rows"),
    ("5 million rows", lambda: b"Ana\n" * 5_000_000, "over 200,000 rows"),
    ("a workbook of 200,001 rows", lambda: workbook(sheet_rows(200_001)), "over 200,000 rows"),
    ("a zip of 1 GB", lambda: zipped({"a.csv": megabytes(b"Ana\n", 1024)}), "over 200 MB"),
    (
        "that zip, saying it is 1 KB",
        lambda: files.understated(zipped({"a.csv": megabytes(b"Ana\n", 1024)})),
        "damaged",
    ),
    ("a workbook of 1 GB", lambda: workbook(megabytes(b" ", 1024)), "over 200 MB"),
    ("a zip of one 199 MB line", lambda: zipped({"a.csv": megabytes(b"a,", 199)}), "far too long"),
    (
        "a zip of 200 lists of 200,000 rows",
        lambda: zipped({f"{n}.csv": [b"Ana\n" * 200_000] for n in range(200)}),
        "over 2,000,000 rows in all",
    ),
    (
        "a zip of 10 lists of 200,000 rows",
        lambda: zipped({f"{n}.csv": [b"Ana\n" * 200_000] for n in range(10)}),
        "over 400,000 rows in all",
    ),
    (
        "a zip of 200 million empty lines",
        lambda: zipped({f"{n}.csv": [b"\n" * 1_000_000] for n in range(200)}),
        "over 2,000,000 rows in all",
    ),
    (
        "a list of 2 million classes",
        lambda: zipped({"a.csv": [b"Name,Class\n", *map(_in_fifty_classes, range(40_000))]}),
        "over 200,000 classes",
    ),
    (
        "a workbook of 45 million cells",
        lambda: workbook([b"<row>" + b"<c/>" * 250_000 + b"</row>"] * 180),
        "cells are over the limit",
    ),
    ("a workbook of 1,000 sheets", lambda: workbook(LONG_SHEET, sheets=1000), "over 200 sheets"),
]


def _in_fifty_classes(row: int) -> bytes:
    return b"Ana," + b";".join(b"%d" % (50 * row + n) for n in range(50)) + b"\n"


def trials(site: Site) -> Iterator[Trial]:
    def running(make: Maker, *arguments: str) -> Callable[[Cost], tuple[int, str]]:
        return partial(_run, site, make, arguments)

    for name, make, words in ROSTERS_READ:
        run = running(make, "roster", "--dry-run", "--school", "1")
        yield Trial(f"roster: {name}", run, 0, words, is_refused=False)
    for name, make, words in ROSTERS_REFUSED:
        yield Trial(f"roster: {name}", running(make, "roster", "--school", "1"), 1, words)

    at_limit = running(partial(files.record, MEGABYTE), "replay")
    yield Trial("replay: a line of 1 MB", at_limit, 0, '"scores": [9, 0]', is_refused=False)
    lines: list[tuple[str, Maker, str]] = [
        ("1 MB and a byte", partial(files.record, MEGABYTE + 1), "longer than 1 MB"),
        ("an endless line", None, "longer than 1 MB"),
        ("a million brackets", lambda: b"[" * MEGABYTE, "nested too deeply"),
    ]
    for name, make, words in lines:
        yield Trial(f"replay: {name}", running(make, "replay"), 1, words)

    def answers(count: int) -> bytes:
        rows = b"".join(b"%d,7,+,5,12\n" % (n // 1000) for n in range(count))
        return b"learner,a,op,b,given\n" + rows

    at_limit = running(partial(answers, 2_000_000), "analyse")
    yield Trial("analyse: 2 million answers", at_limit, 0, "predictions", is_refused=False)
    past = running(partial(answers, 2_000_001), "analyse")
    yield Trial("analyse: one answer more", past, 1, "over 2,000,000")
    yield Trial("analyse: an endless file", running(None, "analyse"), 1, "200 MB")


def _run(site: Site, make: Maker, arguments: tuple[str, ...], cost: Cost) -> tuple[int, str]:
    path = site.folder / "trial"
    if make:
        path.write_bytes(make())
    command = [sys.executable, "-m", "flipsum", *arguments, str(path) if make else "/dev/zero"]
    with (
        subprocess.Popen(
            command, env=site.env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        ) as child,
        metered(psutil.Process(child.pid), cost),
    ):
        said = child.communicate()[0]
    return child.returncode, said

import hashlib
import re
import sqlite3
import sys
import tempfile
from contextlib import closing
from itertools import chain
from pathlib import Path

import httpx

from benchmarks.limits import commands, web
from benchmarks.limits.trials import MEGABYTE, REFUSAL_SECONDS, Cost, Trial
from benchmarks.site import Site

# What a refusal must leave alone. The others are sessions, counts of tries, and the jobs' own.
TABLES = (
    *("school_school", "school_user", "school_schoolclass"),
    # A large upload that is refused leaves a row with nothing of its files, until the sweep.
    "school_rosterimport WHERE state != 'cancelled'",
    *("games_match", "games_move"),
)


def fingerprint(site: Site) -> bytes:
    data = site.folder / "data"
    with closing(sqlite3.connect(next(data.glob("*.sqlite3")))) as database:
        rows = [database.execute(f"SELECT * FROM {table}").fetchall() for table in TABLES]
    return hashlib.sha256(repr((rows, sorted(data.glob("uploads/*")))).encode()).digest()


def fault_in(site: Site, trial: Trial, cost: Cost) -> str | None:
    before, log = fingerprint(site), site.output
    try:
        status, said = trial.run(cost)
    except (httpx.TransportError, TimeoutError) as error:
        return repr(error)
    if status != trial.status or trial.words not in said or "Traceback" in said:
        return f"{status}, {' '.join(said.split())[-100:]}"
    if '  File "' in site.output.removeprefix(log):
        return "it logged a traceback"
    if trial.is_refused and fingerprint(site) != before:
        return "it changed the data"
    if trial.is_refused and cost.seconds > REFUSAL_SECONDS:
        return "it was slow"
    return None


def main(pattern: str = "") -> None:
    failed = False
    one_machine = {"DATABASE_URL": "", "REDIS_URL": ""}
    print("| trial | result | processor | memory |\n| --- | --- | --- | --- |")
    with (
        tempfile.TemporaryDirectory(prefix="flipsum-limits-") as folder,
        Site(Path(folder), "--demo", env=one_machine) as site,
    ):
        for trial in chain(commands.trials(site), web.trials(site)):
            if re.search(pattern, trial.name):
                cost = Cost()
                fault = fault_in(site, trial, cost)
                failed = failed or bool(fault)
                result = "refused" if trial.is_refused else "let through"
                figures = f"{cost.seconds:.1f} s | {cost.memory // MEGABYTE} MB"
                print(
                    f"| {trial.name} | {f'FAILED: {fault}' if fault else result} | {figures} |",
                    flush=True,
                )
    raise SystemExit(failed)


if __name__ == "__main__":
    main(*sys.argv[1:])

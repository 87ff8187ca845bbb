import argparse
import os
import signal
import subprocess
import sys
from pathlib import Path

import django

import benchmarks.faults
from benchmarks.faults.disk import private_mounts, scratch_folder
from benchmarks.faults.installation import SET_UPS, installed

HEADINGS = (
    "| set-up | fault | what was seen | moves | refusals | slowest move | caught up in | result |"
)


def try_set_up(given: argparse.Namespace) -> bool:
    """Print a row for each fault, and say whether all passed."""
    with (
        scratch_folder(own_disk=given.own_disk) as folder,
        installed(given.inside, folder) as installation,
    ):
        os.environ.update(installation.sites[0].env)
        django.setup()
        from benchmarks.faults.catalogue import FAULTS
        from benchmarks.faults.children import Classroom
        from benchmarks.faults.trial import Trial, run

        if unknown := set(given.fault or ()) - set(FAULTS):
            sys.exit(f"There is no fault {min(unknown)}. Choose from {', '.join(FAULTS)}.")
        classroom = Classroom([site.local_url for site in installation.webs])
        passed = True
        for name in given.fault or FAULTS:
            if given.inside not in FAULTS[name].set_ups:
                continue
            cells, wrong = run(FAULTS[name], Trial(installation, classroom, given.outage))
            result = f"FAILED: {'; '.join(wrong[:3])}" if wrong else "passed"
            print("|", " | ".join([given.inside, name, *cells, result]), "|", flush=True)
            passed &= not wrong
            if given.logs:
                installation.save_logs(given.logs / f"{given.inside}-{name}.txt")
        return passed


def main() -> None:
    parser = argparse.ArgumentParser(description=benchmarks.faults.__doc__)
    parser.add_argument("--set-up", action="append", choices=SET_UPS, help="default: both")
    parser.add_argument("--fault", action="append", help="default: all")
    parser.add_argument("--outage", type=float, default=60, help="seconds that the broker is down")
    parser.add_argument("--logs", type=Path, help="a folder for what the site logs in each fault")
    parser.add_argument("--inside", choices=SET_UPS, help=argparse.SUPPRESS)
    parser.add_argument("--own-disk", action="store_true", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.inside:
        # So that the servers are stopped on SIGTERM too.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        sys.exit(not try_set_up(given))

    print(HEADINGS, "| --- " * 8 + "|", sep="\n", flush=True)
    # A process for each set-up, as Django takes its settings once.
    prefix = private_mounts()
    command = [*prefix, sys.executable, "-m", "benchmarks.faults", *sys.argv[1:]]
    command += ["--own-disk"] if prefix else []
    codes = [subprocess.call([*command, "--inside", name]) for name in given.set_up or SET_UPS]
    sys.exit(any(codes))


if __name__ == "__main__":
    main()

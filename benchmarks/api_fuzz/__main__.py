import subprocess
import sys
import tempfile
from pathlib import Path

import httpx

from benchmarks.site import Site

PEOPLE = ("pupil01", "teacher", "admin")
# The schema cannot say which moves are legal, or which options go with which game.
LEFT_OUT = "positive_data_acceptance"
OPTIONS = "--checks all --no-shrink --continue-on-failure --suppress-health-check all --no-color"
MATCHES = (
    "print(*Match.objects.filter(seats__player__username='pupil01').values_list('pk', flat=1))"
)


def fuzz(site: Site, username: str, examples: str, seed: str) -> tuple[bool, list[tuple[str, int]]]:
    """Whether every check held, and each request's operation and status."""
    tally = site.folder / f"{username}.txt"
    with site.api(username) as api:
        authorization = api.headers["Authorization"]
    env = {
        **site.env,
        "NO_PROXY": "127.0.0.1",
        "PYTHONPATH": str(Path(__file__).parents[2]),
        "SCHEMATHESIS_HOOKS": "benchmarks.api_fuzz.hooks",
        "FUZZ_URL": f"{site.local_url}/api/v1/",
        "FUZZ_AUTHORIZATION": authorization,
        "FUZZ_MATCHES": site.shell(MATCHES),
        "FUZZ_SEED": seed,
        "FUZZ_TALLY": str(tally),
    }
    command = [
        *(str(Path(sys.executable).with_name("schemathesis")), "run", f"{env['FUZZ_URL']}schema/"),
        *("--header", f"Authorization: {authorization}", "--exclude-checks", LEFT_OUT),
        *("--max-examples", examples, "--seed", seed, *OPTIONS.split()),
    ]
    done = subprocess.run(command, env=env, cwd=site.folder, check=False)
    lines = [line.rpartition(" ") for line in tally.read_text().splitlines()]
    return done.returncode == 0, [(operation, int(status)) for operation, _, status in lines]


def main(examples: str = "50", seed: str = "1") -> None:
    unhurried = {"FLIPSUM_MOVES_PER_SECOND": "100000"}
    with (
        tempfile.TemporaryDirectory(prefix="flipsum-fuzz-") as folder,
        Site(Path(folder), "--demo", env=unhurried) as site,
    ):
        runs = {username: fuzz(site, username, examples, seed) for username in PEOPLE}
        log = site.output.partition("Ready.")[2].partition("\n")[2].strip()

    print("| as | requests | succeeded | refused | server errors | checks |\n" + "| --- " * 6 + "|")
    for username, (held, replies) in runs.items():
        kinds = [status // 100 for _, status in replies]
        counts = " | ".join(f"{n:,}" for n in (len(kinds), *map(kinds.count, (2, 4, 5))))
        print(f"| {username} | {counts} | {'held' if held else 'FAILED'} |")
    replies = [reply for _, replies in runs.values() for reply in replies]
    operations = {operation for operation, _ in replies}
    unreached = operations - {name for name, status in replies if httpx.codes.is_success(status)}
    print(
        f"\nOf {len(operations)} operations, these never succeeded: {sorted(unreached) or 'none'}"
    )
    print(f"The site logged: {log or 'nothing'}")
    raise SystemExit(bool(unreached or log) or not all(held for held, _ in runs.values()))


if __name__ == "__main__":
    main(*sys.argv[1:])

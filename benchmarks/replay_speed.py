"""Moves a second through `flipsum replay`, start-up included, on whole matches of every game.

python -m benchmarks.replay_speed
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from typing import Any

from games.bots import make_child, play_match
from games.engine import CATALOGUE, Game, deal

TARGET = 50_000
MATCHES_A_GAME, COPIES, RUNS = 10, 10, 2


def record(game: Game, rng: Random) -> dict[str, Any]:
    setup = deal(game.key, {}, players=rng.choice(game.players), rng=rng)
    children = [make_child(game.min_age, rng=rng) for _ in range(setup.rules.players)]
    moves = [played.step.move.as_list() for played in play_match(setup, children, rng=rng)]
    return {**setup.as_record(), "moves": moves}


def seconds_to_replay(path: Path) -> float:
    """Processor time, so that the figure holds on a busy machine. Windows does not report it."""
    before = os.times()
    command = [sys.executable, "-m", "flipsum", "replay", str(path)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )


def main() -> None:
    rng = Random(1)
    records = [record(game, rng) for game in CATALOGUE.values() for _ in range(MATCHES_A_GAME)]
    moves = COPIES * sum(len(each["moves"]) for each in records)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "records.jsonl")
        path.write_text("".join(json.dumps(each) + "\n" for each in records) * COPIES)
        speed = moves / min(seconds_to_replay(path) for _ in range(RUNS))
    print(f"{moves:,} moves at {speed:,.0f} a processor second, best of {RUNS} (target {TARGET:,})")
    raise SystemExit(int(speed < TARGET))


if __name__ == "__main__":
    main()

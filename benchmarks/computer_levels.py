"""How the computer's levels fare against simulated children of each game's youngest age.

python -m benchmarks.computer_levels [--matches N] [--seed N] [--forgetful]
"""

from dataclasses import replace
from random import Random
from statistics import mean, median, quantiles
from typing import NamedTuple

import click

from analytics.model import Learner
from games.bots import LEVELS, Computer, make_child, play_match
from games.engine import CATALOGUE, Game, deal
from games.engine.claims import ClaimRules
from tutoring.recommender import facts_to_bring_up

# The child who sets a table up goes last.
COMPUTER, CHILD = 0, 1


class Result(NamedTuple):
    # None where nobody wins, or where nothing can be protested. A shared win counts a half.
    won: float | None
    met_a_slip: bool | None
    moves: int
    minutes: float


def play(game: Game, level: int, forgetful: bool, rng: Random) -> Result:
    setup = deal(game.key, {"referee": True} if "referee" in game.rules.offered() else {}, rng=rng)
    child = make_child(game.min_age, rng=rng)
    focus = facts_to_bring_up([Learner(age=game.min_age)], setup.rules)
    players = Computer(level, focus), replace(child, span=0) if forgetful else child
    played = list(play_match(setup, players, rng=rng))
    winners = played[-1].step.after.winners
    slipped = any(p.step.is_mistake and p.step.move.seat == COMPUTER for p in played)
    return Result(
        won=(CHILD in winners) / len(winners) if winners else None,
        met_a_slip=slipped if isinstance(setup.rules, ClaimRules) else None,
        moves=len(played),
        minutes=played[-1].clock / 60,
    )


def share(values: list[float | None]) -> str:
    known = [value for value in values if value is not None]
    return f"{mean(known):4.0%}" if known else "   -"


@click.command()
@click.option("--matches", default=200, help="For each game and level.")
@click.option("--seed", default=1000, help="The levels were tuned on seeds below 1000.")
@click.option("--forgetful", is_flag=True, help="The children remember no card at all.")
def main(matches: int, seed: int, forgetful: bool) -> None:
    click.echo("At each level: child wins, meets a slip, median moves, median and 95% minutes")
    for game in CATALOGUE.values():
        cells = []
        for level in LEVELS:
            results = [play(game, level, forgetful, Random(f"{seed} {n}")) for n in range(matches)]
            minutes = [result.minutes for result in results]
            cells.append(
                f"{share([r.won for r in results])} {share([r.met_a_slip for r in results])}"
                f" {median(r.moves for r in results):4.0f}"
                f" {median(minutes):4.1f} {quantiles(minutes, n=20)[-1]:4.1f}"
            )
        click.echo(f"{game.key:21}" + "  |".join(cells))


if __name__ == "__main__":
    main()

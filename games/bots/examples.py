"""One turn that shows how a game is played, on a deal of its own."""

from functools import lru_cache
from random import Random
from typing import Any

from games.bots.computer import LEVELS, choose
from games.bots.memory import Memory
from games.engine import Game, Move, Position, Rules, Setup, Step, view_of
from games.engine.state import Card

# Each of these ends the example.
ENDINGS = frozenset({"point", "total", "reveal"})
# The deals that are tried. The clearest is shown.
DEALS = 16
MAX_MOVES = 14


@lru_cache(maxsize=200)
def example_turn(game: Game, rules: Rules[Any]) -> tuple[Step, ...]:
    """From the first move to the first score, with every answer right."""
    tried = (_play(game, rules, Random(seed)) for seed in range(DEALS))
    return min(tried, key=_unclearness)


def _play(game: Game, rules: Rules[Any], rng: Random) -> tuple[Step, ...]:
    setup = Setup(game, rules, tuple(rng.sample(rules.deck, len(rules.deck))))
    position, steps = Position.start(setup), list[Step]()
    while len(steps) < MAX_MOVES and not (steps and _scores(steps[-1])):
        view = view_of(position, position.to_move[0])
        if view.question and "announce" in view.legal:
            move = Move(view.seat, "announce", view.question.truth)
        else:
            cards = tuple(Card(place, setup.layout[place]) for place in view.state.places)
            knowing = Memory(view.version, cards)
            move = choose(view, knowing, level=LEVELS[-1], focus=(), rng=rng)[0]
        position = position.play(move)
        steps.append(position.recent[-1])
    return tuple(steps)


def _scores(step: Step) -> bool:
    return any(event.kind in ENDINGS for event in step.events)


def _unclearness(steps: tuple[Step, ...]) -> tuple[object, ...]:
    """A lucky first guess, a tie and a zero each hide how the game goes."""
    verbs = [step.move.verb for step in steps]
    events = [event for step in steps for event in step.events]
    return (
        not _scores(steps[-1]),
        verbs.count("guess") == 1,
        sum(event.kind == "point" for event in events) > 1,
        len(steps),
        sum(event.card == 0 for event in events),
    )

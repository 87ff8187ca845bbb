"""One turn that shows how a game is played, on a deal of its own."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Any

from games.bots.computer import LEVELS, choose
from games.bots.memory import Memory
from games.engine import Game, Move, Position, Rules, SeatView, Setup, Step, view_of
from games.engine.state import Card

# The event that ends each mechanism's example, and how many of it show the pattern.
ENDINGS = {"counting": ("point", 3), "guessing": ("reveal", 1), "totals": ("total", 2)}
# The deals that are tried. The clearest is shown.
DEALS = 24
MAX_MOVES = 14


@lru_cache(maxsize=200)
def example_turn(game: Game, rules: Rules[Any]) -> tuple[Step, ...]:
    """From the first move until someone has scored, with every answer right."""
    tried = (_play(game, rules, Random(seed)) for seed in range(DEALS))
    return min(tried, key=lambda steps: (not _is_enough(rules, steps), *_faults(steps)))


def _play(game: Game, rules: Rules[Any], rng: Random) -> tuple[Step, ...]:
    setup = Setup(game, rules, tuple(rng.sample(rules.deck, len(rules.deck))))
    known = _known_cards(setup, rng)
    position, steps = Position.start(setup), list[Step]()
    while position.to_move and len(steps) < MAX_MOVES and not _is_enough(rules, steps):
        position = position.play(_move(view_of(position, position.to_move[0]), known, rng))
        steps.append(position.recent[-1])
    return tuple(steps)


def _known_cards(setup: Setup, rng: Random) -> list[Card]:
    """Any cards do for a total. On half the deals the zeros are unknown: they make dull sums."""
    if setup.rules.mechanism == "totals":
        return []
    lowest = rng.choice((0, 1))
    return [Card(place, number) for place, number in enumerate(setup.layout) if number >= lowest]


def _move(view: SeatView, known: Sequence[Card], rng: Random) -> Move:
    if view.question and "announce" in view.legal:
        return Move(view.seat, "announce", view.question.truth)
    for verb in "goal", "push":
        if values := view.legal.get(verb):
            return Move(view.seat, verb, rng.choice(values))
    memory = Memory(view.version, tuple(card for card in known if card.place in view.state.places))
    return choose(view, memory, level=LEVELS[-1], focus=(), rng=rng)[0]


def _is_enough(rules: Rules[Any], steps: Sequence[Step]) -> bool:
    kind, wanted = ENDINGS.get(rules.mechanism, ("point", 1))
    return sum(event.kind == kind for step in steps for event in step.events) >= wanted


def _faults(steps: Sequence[Step]) -> tuple[int, ...]:
    """What would hide how the game goes, the worst first."""
    verbs = [step.move.verb for step in steps]
    events = [event for step in steps for event in step.events]
    missed_turns = sum(event.kind == "down" for step in steps[:-1] for event in step.events)
    missed_turns += verbs.count("change_goal")
    is_lucky_or_slow = verbs.count("guess") not in (0, 2)
    is_tie = sum(event.kind == "point" for event in steps[-1].events) > 1
    zeros = sum(0 in (event.card, event.value) for event in events)
    # Of the rest, the longest shows the most: a third card, or adding ten.
    return missed_turns, is_lucky_or_slow, is_tie, zeros, -len(steps)

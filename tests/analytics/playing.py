"""Children playing real matches, through the games app's own services."""

from random import Random

from games import bots, engine
from games.engine import Kind, Move, Question
from games.services import Computer, create_match, log_second_look, make_move


def move(match, seat, verb, value=None):
    key = str(match.log_length)
    make_move(match=match, move=Move(seat, verb, value), version=match.version, key=key)


def play(child, game="adding", moves=40, **details):
    """The child plays as the computer would in their place, slips included."""
    match = create_match(game=game, options={}, players=[child, Computer()], **details)
    return play_on(match, moves)


def play_on(match, moves):
    memory, rng = bots.Memory(), Random(1)
    for _ in range(moves):
        if match.is_over:
            break
        view = engine.view_of(match.position, 0)
        chosen, memory = bots.choose(view, memory, level=2, focus=(), rng=rng)
        move(match, *chosen)
    return match


def answer(child, *sums):
    """Give `(a, b, said)` as second looks, which can ask any fact."""
    match = create_match(game="adding", options={}, players=[child, Computer()])
    for key, (a, b, given) in enumerate(sums):
        question = Question(Kind.SUM, (a, b))
        log_second_look(match=match, seat=0, question=question, given=given, key=str(key))
    return match


KNOWN = [(a, b, a + b) for a in range(4) for b in range(5, 10)]
MISSES = [(5, 7, 11)] * 5

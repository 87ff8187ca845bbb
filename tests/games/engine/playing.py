"""Matches written in short, on a table where place p holds the card p % 10."""

from random import Random

from games.engine import CATALOGUE, Move, replay
from games.engine.options import Choice, Flag, Number
from games.engine.setups import deal


def record(game, moves="", players=2, **options):
    """`moves` reads like "0 flip 3, 0 flip 13, 0 take"."""
    written = [
        [None, "stop"] if move.strip() == "stop" else [_word(word) for word in move.split()]
        for move in moves.split(",")
        if move.strip()
    ]
    layout = [*range(10)] * 2 + [1, 1] * (options.get("elevens") is True)
    table = {"layout": layout} if CATALOGUE[game].rules.deck else {}
    return {"game": game, "players": players, "options": options, "moves": written, **table}


def play(game, moves="", players=2, **options):
    result = replay(record(game, moves, players, **options))
    assert result.refused is None, (result.refused, result.reason)
    return result


def refuses_last(game, moves, players=2, **options):
    written = record(game, moves, players, **options)
    return replay(written).refused == len(written["moves"]) - 1


def random_setup(game, rng: Random):
    """A deal with any number of players, and every option drawn at random."""
    players = rng.choice(game.players)
    options = {name: _any_value(option, rng) for name, option in game.rules.offered().items()}
    if "low" in options:
        goals = game.rules.hand.goals
        options["low"] = rng.choice(goals[: 1 - players])
        options["high"] = rng.randint(options["low"] + players - 1, goals[-1])
    if "courses" in options:
        course = rng.choices(options.get("hand", game.rules.hand).goals, k=2)
        options["courses"] = [course, course[::-1]]
    return deal(game.key, options, players=players, rng=rng)


def random_move(position, rng: Random):
    rules, state = position.setup.rules, position.state
    seat = rng.choice(position.to_move)
    verb, values = rng.choice(list(rules.legal(state, seat).items()))
    if verb not in ("announce", "protest"):
        return Move(seat, verb, rng.choice(values) if values else None)
    truth = rules.question(state).truth
    said = rng.choice([truth, truth, truth + 1, rng.randrange(20)])
    is_the_claim = state.claim and said == state.claim.value
    return Move(seat, "abstain") if is_the_claim else Move(seat, verb, said)


def _any_value(option, rng):
    match option:
        case Number(low, high, nullable):
            return None if nullable and rng.random() < 0.3 else rng.randint(low, high)
        case Flag():
            return rng.random() < 0.5
        case Choice(values):
            return rng.choice(values)
    return [_any_value(option.each, rng), _any_value(option.each, rng)]


def _word(word):
    return int(word) if word.lstrip("-").isdigit() else word

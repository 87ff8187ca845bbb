"""One contract that every catalogue entry keeps, played at random."""

import json
from dataclasses import replace
from random import Random

import pytest

from games.engine import CATALOGUE, STOP, IllegalMoveError, Move, Position, replay, view_of
from tests.games.engine.playing import random_move, random_setup

VERBS = [
    *("flip", "take", "pass", "goal", "change_goal", "plus_ten", "announce", "accept", "protest"),
    *("hide", "guess", "more", "less", "arrange", "judge", "add", "push", "stop"),
]
MAX_MOVES = 120


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("key", CATALOGUE)
def test_random_play_keeps_the_contract(key, seed):
    rng = Random(f"{key} {seed}")
    position, steps = Position.start(random_setup(CATALOGUE[key], rng)), []
    while position.to_move:
        check_only_legal_moves_are_accepted(position, rng)
        position = position.play(random_move(position, rng) if len(steps) < MAX_MOVES else STOP)
        steps.append(position.recent[-1])
        check_cards_are_conserved(position, steps)
        if len(steps) < 8 or rng.random() < 0.1 or not position.to_move:
            check_replay_equals_the_live_state(position, steps)
            for seat in (None, *range(position.setup.rules.players)):
                check_view_ignores_what_was_not_shown(position, steps, seat, rng)
    check_only_legal_moves_are_accepted(position, rng)


def check_only_legal_moves_are_accepted(position, rng):
    rules, state, before = position.setup.rules, position.state, position.snapshot()
    for _ in range(12):
        seat = rng.choice([*position.to_move, rng.randint(-1, rules.players)])
        legal = rules.legal(state, seat)
        verb = rng.choice([*legal, rng.choice(VERBS)])
        move = Move(seat, verb, rng.choice([None, rng.randint(-1, 22), 1000]))
        if is_offered(move, legal, state):
            assert position.play(move).version == position.version + 1
        else:
            with pytest.raises(IllegalMoveError):
                position.play(move)
    assert position.snapshot() == before


def is_offered(move, legal, state):
    if move.verb not in legal:
        return False
    if move.verb in ("announce", "protest"):
        return move.value in range(1000) and not (state.claim and move.value == state.claim.value)
    return move.value in (legal[move.verb] or [None])


def check_cards_are_conserved(position, steps):
    state, layout = position.state, position.setup.layout
    gone = [p for step in steps for e in step.events if e.kind == "away" for p in e.places]
    up = [card.place for card in state.face_up]
    assert sorted([*gone, *up, *state.face_down]) == list(range(len(layout)))
    assert all(layout[card.place] == card.number for card in state.face_up)


def check_replay_equals_the_live_state(position, steps):
    written = {**position.setup.as_record(), "moves": [step.move.as_list() for step in steps]}
    result, state = replay(json.loads(json.dumps(written))), position.state
    assert result.refused is None
    assert (result.over, result.winners, result.scores) == (state.over, state.winners, state.scores)
    assert result.to_move == position.to_move
    assert result.mistakes == tuple(i for i, step in enumerate(steps) if step.is_mistake)
    stored = json.loads(json.dumps(position.snapshot()))
    assert Position.restore(position.setup, stored) == position


def check_view_ignores_what_was_not_shown(position, steps, seat, rng):
    """The same moves, with all that the seat has not seen changed, must look the same to it."""
    moves, layout = [step.move for step in steps], list(position.setup.layout)
    unseen = sorted(set(range(len(layout))) - places_shown(position, moves, seat))
    for place, card in zip(
        unseen, rng.sample([layout[p] for p in unseen], len(unseen)), strict=True
    ):
        layout[place] = card
    twin = Position.start(replace(position.setup, layout=tuple(layout)))
    for move in with_another_hidden_number(position, moves, seat, rng):
        twin = twin.play(move)
    assert view_of(twin, seat) == view_of(position, seat)


def places_shown(position, moves, seat):
    is_private = getattr(position.setup.rules, "digits", 1) > 1
    return {
        move.value
        for index, move in enumerate(moves)
        if move.verb == "flip"
        and (
            not is_private
            or move.seat == seat
            or any(later[:2] == (move.seat, "arrange") for later in moves[index:])
        )
    }


def with_another_hidden_number(position, moves, seat, rng):
    state = position.state
    if getattr(state, "hidden", None) is None or seat == state.hider:
        return moves
    at = max(index for index, move in enumerate(moves) if move.verb == "hide")
    untried = sorted(set(range(10)) - {guess.number for guess in state.guesses})
    return [*moves[:at], moves[at]._replace(value=rng.choice(untried)), *moves[at + 1 :]]

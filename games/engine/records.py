"""Replaying a match record."""

from msgspec import Struct

from games.engine.errors import RefusedMoveError, SetupError
from games.engine.moves import parse_move
from games.engine.setups import read_setup


class Result(Struct, frozen=True):
    over: bool
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    to_move: tuple[int, ...]
    # Indexes into the record's moves.
    mistakes: tuple[int, ...]
    refused: int | None
    # Why that move was refused.
    reason: str | None


def replay(record: object) -> Result:
    """Play a record up to its end, or up to its first refused move. Raises SetupError.

    >>> replay({"game": "fifty-or-under", "players": 2, "moves": [[0, "push", 9]]}).scores
    (9, 0)
    """
    if not isinstance(record, dict):
        raise SetupError("A record is a JSON object.")
    setup = read_setup(record)
    moves = record.get("moves", [])
    if not isinstance(moves, list):
        raise SetupError("moves must be a list.")

    rules, state = setup.rules, setup.rules.start()
    mistakes, refused, reason = [], None, None
    for index, written in enumerate(moves):
        try:
            outcome = rules.apply(state, parse_move(written), setup.layout)
        except RefusedMoveError as error:
            refused, reason = index, str(error)
            break
        state = outcome.state
        if outcome.response and not outcome.response.right:
            mistakes.append(index)
    to_move = rules.to_move(state)
    return Result(
        state.over, state.winners, state.scores, to_move, tuple(mistakes), refused, reason
    )

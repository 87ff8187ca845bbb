"""Moves, and the form in which a record writes them: `[seat, verb]` or `[seat, verb, value]`."""

from typing import NamedTuple

from games.engine.errors import MalformedMoveError

# What `announce` and `protest` may say.
NUMBERS = range(1000)
SAYING_VERBS = frozenset({"announce", "protest"})


class Move(NamedTuple):
    seat: int | None
    verb: str
    value: int | None = None

    def as_list(self) -> list[int | str | None]:
        return [self.seat, self.verb] if self.value is None else list(self)


STOP = Move(None, "stop")


def parse_move(written: object) -> Move:
    """Read a move from JSON.

    >>> parse_move([0, "flip", 3])
    Move(seat=0, verb='flip', value=3)
    """
    if type(written) is not list or not 2 <= len(written) <= 3 or type(written[1]) is not str:
        raise MalformedMoveError("A move is [seat, verb] or [seat, verb, value].")
    if written == [None, "stop"]:
        return STOP
    # `type`, as isinstance would let true and false through.
    if type(written[0]) is not int:
        raise MalformedMoveError("A move's seat must be a whole number.")
    if len(written) == 3 and type(written[2]) is not int:
        raise MalformedMoveError("A move's value must be a whole number.")
    return Move(*written)

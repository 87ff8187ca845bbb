"""A match in progress: its state, and the latest steps, which some seat has yet to see."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Self

from msgspec import Struct, convert, to_builtins

from games.engine.events import Event
from games.engine.moves import STOP, Move
from games.engine.questions import Response
from games.engine.setups import Setup
from games.engine.state import State


class Step(Struct, frozen=True):
    """One move, with all that it did."""

    # The match's version once the move is made. The first move's is 1.
    version: int
    move: Move
    before: State
    after: State
    events: tuple[Event, ...]
    response: Response | None

    @property
    def is_mistake(self) -> bool:
        return self.response is not None and not self.response.right


class Position(Struct, frozen=True):
    setup: Setup
    state: State
    version: int = 0
    # Back to the oldest of the seats' last moves.
    recent: tuple[Step, ...] = ()

    @classmethod
    def start(cls, setup: Setup) -> Self:
        return cls(setup, setup.rules.start())

    @property
    def to_move(self) -> tuple[int, ...]:
        return self.setup.rules.to_move(self.state)

    @property
    def was_stopped(self) -> bool:
        """Whether the match was cut short, and not played to its end."""
        return bool(self.recent) and self.recent[-1].move == STOP

    def play(self, move: Move) -> "Position":
        """The position after `move`, whose step is then `recent[-1]`. Raises IllegalMoveError."""
        step = _step(self.setup, self.state, self.version, move)
        recent = (*self.recent, step)
        oldest = min(_last_move(recent, seat) for seat in range(self.setup.rules.players))
        return Position(self.setup, step.after, step.version, recent[oldest:])

    def since_last_move(self, seat: int | None) -> tuple[Step, ...]:
        """The steps from the seat's own last move on."""
        return self.recent if seat is None else self.recent[_last_move(self.recent, seat) :]

    def snapshot(self) -> dict[str, Any]:
        """Plain JSON from which `restore` makes this position again without the whole log."""
        return {
            "state": to_builtins(self.recent[0].before if self.recent else self.state),
            "version": self.version - len(self.recent),
            "moves": [step.move.as_list() for step in self.recent],
        }

    @classmethod
    def restore(cls, setup: Setup, snapshot: Mapping[str, Any]) -> Self:
        state = convert(snapshot["state"], setup.rules.state_type)
        moves = [Move(*move) for move in snapshot["moves"]]
        recent = tuple(_steps_from(setup, state, snapshot["version"], moves))
        version = snapshot["version"] + len(recent)
        return cls(setup, recent[-1].after if recent else state, version, recent)


def steps(setup: Setup, moves: Iterable[Move]) -> Iterator[Step]:
    """Play a match from its start."""
    return _steps_from(setup, setup.rules.start(), 0, moves)


def _steps_from(setup: Setup, state: State, version: int, moves: Iterable[Move]) -> Iterator[Step]:
    for move in moves:
        step = _step(setup, state, version, move)
        state, version = step.after, step.version
        yield step


def _step(setup: Setup, state: State, version: int, move: Move) -> Step:
    outcome = setup.rules.apply(state, move, setup.layout)
    return Step(version + 1, move, state, outcome.state, outcome.events, outcome.response)


def _last_move(recent: tuple[Step, ...], seat: int) -> int:
    """Where the seat last moved, or 0 if it has yet to."""
    for index in range(len(recent) - 1, 0, -1):
        if recent[index].move.seat == seat:
            return index
    return 0

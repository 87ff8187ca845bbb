"""The one interface behind all twenty games. A mechanism is a subclass of `Rules`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, Self

from games.engine.errors import IllegalMoveError, SetupError
from games.engine.events import Event
from games.engine.moves import NUMBERS, SAYING_VERBS, STOP, Move
from games.engine.options import Option
from games.engine.questions import Question
from games.engine.state import Card, Layout, Outcome, S, State

# Each verb that a seat may use now, with its values. None if it takes none, or any number.
Legal = dict[str, Sequence[int] | None]

DECK: Layout = tuple(sorted([*range(10)] * 2))


@dataclass(frozen=True, kw_only=True)
class Rules(ABC, Generic[S]):
    """A mechanism with its settings. Each option is a field, whose value is the default."""

    mechanism: ClassVar[str]
    state_type: ClassVar[type[State]]

    players: int = 2

    @property
    def deck(self) -> Layout:
        """The cards that are laid face down, in ascending order."""
        return DECK

    def offered(self) -> dict[str, Option]:
        """The options that a match may set."""
        return {}

    def configure(self, options: Mapping[str, object], players: int) -> Self:
        offered = self.offered()
        values: dict[str, Any] = {}
        for name, value in options.items():
            if name not in offered:
                known = ", ".join(offered) or "none"
                raise SetupError(f"There is no option {name!r:.40}. This game takes: {known}.")
            values[name] = offered[name].check(name, value)
        rules = replace(self, players=players, **values)
        rules.check_options()
        return rules

    def check_options(self) -> None:
        """Raise SetupError if options that are each in range do not go together."""

    @abstractmethod
    def start(self) -> S: ...

    def to_move(self, state: S) -> tuple[int, ...]:
        return () if state.over else (state.turn,)

    def legal(self, state: S, seat: int) -> Legal:
        return self._legal(state) if seat in self.to_move(state) else {}

    def question(self, state: S) -> Question | None:
        """What the seats to move are being asked, if their next move can be right or wrong."""
        return None

    def seen_by(self, state: S, seat: int | None) -> S:
        """The state without what `seat` may not know. None is someone looking on."""
        return state

    def apply(self, state: S, move: Move, layout: Layout) -> Outcome[S]:
        """Play one move, or raise IllegalMoveError."""
        if state.over:
            raise IllegalMoveError("The match is over.")
        if move == STOP:
            return Outcome(state, (Event("stop"),)).end(self._winners_when_stopped(state))
        self._check(state, move)
        return self._play(state, move, layout)

    def _check(self, state: S, move: Move) -> None:
        seat, verb, value = move
        if seat not in self.to_move(state):
            raise IllegalMoveError("It is not this seat's turn.")
        legal = self._legal(state)
        if verb not in legal:
            raise IllegalMoveError(f"The moves on offer are: {', '.join(legal)}.")
        values = NUMBERS if verb in SAYING_VERBS else legal[verb]
        if values is None and value is not None:
            raise IllegalMoveError(f"{verb} takes no value.")
        if values is not None and (value is None or value not in values):
            offer = "0 to 999" if values is NUMBERS else "one of " + ", ".join(map(str, values))
            raise IllegalMoveError(f"{verb} takes {offer}.")

    @abstractmethod
    def _legal(self, state: S) -> Legal:
        """The moves of the seats that may move now."""

    @abstractmethod
    def _play(self, state: S, move: Move, layout: Layout) -> Outcome[S]:
        """Play a move that is known to be legal."""

    def _winners_when_stopped(self, state: S) -> tuple[int, ...]:
        return state.top_scorers


def value_of(move: Move) -> int:
    """The value of a legal move whose verb takes one."""
    assert move.value is not None
    return move.value


def said(move: Move) -> Event:
    return Event(move.verb, move.seat, move.value)


def flip(state: S, move: Move, layout: Layout) -> Outcome[S]:
    place = value_of(move)
    card = Card(place, layout[place])
    event = Event("flip", move.seat, place=place, card=card.number)
    return Outcome(state.but(face_up=(*state.face_up, card)), (event,))

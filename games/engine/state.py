"""What every mechanism's state has in common. No state holds a face-down card."""

from collections.abc import Iterable
from typing import Generic, NamedTuple, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from games.engine.events import OVER, Event
from games.engine.questions import Question, Response

Layout = tuple[int, ...]


class Card(NamedTuple):
    place: int
    number: int


class Claim(Struct, frozen=True):
    """An announcement whose window is open."""

    seat: int
    question: Question
    value: int
    waiting: tuple[int, ...]


class State(Struct, frozen=True, kw_only=True):
    scores: tuple[int, ...]
    turn: int = 0
    over: bool = False
    winners: tuple[int, ...] = ()
    # The places that still hold a card, face up or down.
    places: tuple[int, ...] = ()
    face_up: tuple[Card, ...] = ()
    claim: Claim | None = None

    @property
    def face_down(self) -> tuple[int, ...]:
        if not self.face_up:
            return self.places
        up = [card.place for card in self.face_up]
        return tuple(place for place in self.places if place not in up)

    @property
    def numbers_up(self) -> tuple[int, ...]:
        return tuple(card.number for card in self.face_up)

    @property
    def next_seat(self) -> int:
        return (self.turn + 1) % len(self.scores)

    @property
    def top_scorers(self) -> tuple[int, ...]:
        top = max(self.scores)
        return tuple(seat for seat, score in enumerate(self.scores) if score == top)

    def but(self, **changes: object) -> Self:
        return replace(self, **changes)


S = TypeVar("S", bound=State)
T = TypeVar("T")


class Outcome(Struct, Generic[S], frozen=True):
    """A state, with what led to it. The methods are the steps that the mechanisms share."""

    state: S
    events: tuple[Event, ...] = ()
    response: Response | None = None

    def then(self, *events: Event, **changes: object) -> "Outcome[S]":
        return Outcome(replace(self.state, **changes), self.events + events, self.response)

    def turn_down(self) -> "Outcome[S]":
        places = tuple(card.place for card in self.state.face_up)
        return self.then(Event("down", places=places), face_up=()) if places else self

    def take_away(self, cards: Iterable[Card]) -> "Outcome[S]":
        gone = tuple(card.place for card in cards)
        return self.then(
            Event("away", places=gone),
            places=tuple(place for place in self.state.places if place not in gone),
            face_up=tuple(card for card in self.state.face_up if card.place not in gone),
        )

    def score(self, seat: int, value: int | None = None) -> "Outcome[S]":
        scores = self.state.scores
        return self.then(Event("point", seat, value), scores=put(scores, seat, scores[seat] + 1))

    def pass_turn(self) -> "Outcome[S]":
        return self.turn_down().then(turn=self.state.next_seat)

    def end(self, winners: tuple[int, ...]) -> "Outcome[S]":
        return self.turn_down().then(OVER, over=True, winners=winners, claim=None)


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])

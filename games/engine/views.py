"""The one filter for what a seat may know. Pages, the API and the computer all look through it."""

from typing import Any

from msgspec import Struct

from games.engine.catalogue import Game
from games.engine.events import Event
from games.engine.moves import Move
from games.engine.positions import Position, Step
from games.engine.questions import Kind, Question
from games.engine.rules import Legal, Rules
from games.engine.state import State


class SeatView(Struct, frozen=True):
    game: Game
    rules: Rules[Any]
    # None for someone who is looking on.
    seat: int | None
    version: int
    state: State
    to_move: tuple[int, ...]
    legal: Legal
    # What this seat is being asked now.
    question: Question | None
    # From the seat's own last move on, and nothing older.
    steps: tuple[Step, ...]

    @property
    def events(self) -> list[Event]:
        return [event for step in self.steps for event in step.events]


def view_of(position: Position, seat: int | None) -> SeatView:
    rules, state = position.setup.rules, position.state
    legal = {} if seat is None else rules.legal(state, seat)
    return SeatView(
        game=position.setup.game,
        rules=rules,
        seat=seat,
        version=position.version,
        state=rules.seen_by(state, seat),
        to_move=position.to_move,
        legal=legal,
        question=rules.question(state) if legal else None,
        steps=tuple(_seen_by(rules, step, seat) for step in position.since_last_move(seat)),
    )


def _seen_by(rules: Rules[Any], step: Step, seat: int | None) -> Step:
    move, response = step.move, step.response
    if move.seat != seat:
        if move.verb == "hide":
            move = Move(move.seat, move.verb)
        # Whether "more" or "less" was true would give the hidden number away.
        if response and response.question.kind is Kind.DIRECTION:
            response = None
    return Step(
        version=step.version,
        move=move,
        before=rules.seen_by(step.before, seat),
        after=rules.seen_by(step.after, seat),
        events=tuple(event.seen_by(seat) for event in step.events),
        response=response,
    )

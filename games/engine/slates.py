"""Each seat's written goals, in the games where players choose them."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple, TypeVar

from games.engine.moves import Move
from games.engine.rules import said, value_of
from games.engine.state import Outcome, State, put


class Mark(StrEnum):
    OPEN = "open"
    MADE = "made"
    CHANGED = "changed"
    OVERTURNED = "overturned"


class Goal(NamedTuple):
    number: int
    mark: Mark = Mark.OPEN


Slate = tuple[Goal, ...]


class SlateState(State, frozen=True, kw_only=True):
    slates: tuple[Slate, ...]

    def goal(self, seat: int) -> int | None:
        """The first goal on the seat's slate that is still open."""
        for goal in self.slates[seat]:
            if goal.mark is Mark.OPEN:
                return goal.number
        return None

    def unchosen(self, numbers: Iterable[int]) -> tuple[int, ...]:
        chosen = {goal.number for slate in self.slates for goal in slate}
        return tuple(number for number in numbers if number not in chosen)


W = TypeVar("W", bound=SlateState)


def write_goal(state: W, move: Move) -> Outcome[W]:
    """Write a goal. The first goals go round the table; a later one keeps the turn."""
    slate = state.slates[state.turn]
    slates = put(state.slates, state.turn, (*slate, Goal(value_of(move))))
    turn = state.turn if slate else state.next_seat
    return Outcome(state.but(slates=slates, turn=turn), (said(move),))


def mark_goal(outcome: Outcome[W], mark: Mark, *then: Goal) -> Outcome[W]:
    """Mark the mover's goal, and write any others straight after it."""
    state = outcome.state
    slate = state.slates[state.turn]
    at = next(index for index, goal in enumerate(slate) if goal.mark is Mark.OPEN)
    marked = (*slate[:at], Goal(slate[at].number, mark), *then, *slate[at + 1 :])
    return outcome.then(slates=put(state.slates, state.turn, marked))


def pass_to_next_goal(outcome: Outcome[W]) -> Outcome[W]:
    """Pass the turn, skipping seats with no goal. When nobody has one, the top scorers win."""
    state = outcome.state
    players = len(state.scores)
    for step in range(1, players + 1):
        seat = (state.turn + step) % players
        if state.goal(seat) is not None:
            return outcome.turn_down().then(turn=seat)
    return outcome.end(state.top_scorers)

"""Goal games and goal races: flip a hand, claim what it makes, and score if that is the goal."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Self

from games.engine.claims import ClaimRules
from games.engine.errors import SetupError
from games.engine.events import Event
from games.engine.hands import Hand
from games.engine.moves import Move
from games.engine.options import Choice, Flag, Number, Option, Two
from games.engine.questions import Kind, Question
from games.engine.rules import Legal, flip, said, value_of
from games.engine.slates import Goal, Mark, SlateState, mark_goal, pass_to_next_goal, write_goal
from games.engine.state import Claim, Layout, Outcome


class GoalState(SlateState, frozen=True, kw_only=True):
    # The place of the card that counts as ten more in this attempt.
    ten: int | None = None
    ten_to_claim: bool = False
    # Two cards fell short of the goal, and the hand allows another.
    third_offered: bool = False

    @property
    def numbers_counted(self) -> tuple[int, ...]:
        return tuple(number + 10 * (place == self.ten) for place, number in self.face_up)


@dataclass(frozen=True, kw_only=True)
class Attempts(ClaimRules[GoalState]):
    """The attempt itself, which is the same whether goals are chosen or raced through."""

    mechanism = "goals"
    state_type = GoalState

    hand: Hand

    def _to_announce(self, state: GoalState) -> Question | None:
        if state.ten_to_claim:
            card = next(number for place, number in state.face_up if place == state.ten)
            return Question(Kind.PLUS_TEN, (card, 10))
        if len(state.face_up) < self.hand.cards or state.third_offered:
            return None
        return self.hand.question(state.numbers_counted)

    def _legal_in_turn(self, state: GoalState) -> Legal:
        if state.ten_to_claim:
            return {"announce": None}
        if state.third_offered:
            return {"flip": state.face_down, "pass": None}
        up = len(state.face_up)
        legal: Legal = {"flip": state.face_down} if up < self.hand.cards else {"announce": None}
        if state.ten is None and self.hand.offers_ten(up):
            legal["plus_ten"] = tuple(card.place for card in state.face_up)
        return legal

    def _play_in_turn(self, state: GoalState, move: Move, layout: Layout) -> Outcome[GoalState]:
        if move.verb == "flip":
            return flip(state.but(third_offered=False), move, layout)
        if move.verb == "plus_ten":
            place = value_of(move)
            event = Event("plus_ten", move.seat, place=place, card=layout[place])
            return Outcome(state.but(ten=place, ten_to_claim=True), (event,))
        return pass_to_next_goal(_put_back(Outcome(state, (said(move),))))

    def _settle(
        self, outcome: Outcome[GoalState], claim: Claim, stands: bool
    ) -> Outcome[GoalState]:
        state = outcome.state
        goal = state.goal(state.turn)
        assert goal is not None
        if stands and state.ten_to_claim:
            return outcome.then(ten_to_claim=False)
        if claim.value == goal and not state.ten_to_claim:
            if stands:
                made = mark_goal(outcome, Mark.MADE).score(state.turn, goal)
                return self._after_goal(_put_back(made))
            outcome = mark_goal(outcome, Mark.OVERTURNED, Goal(goal))
        may_flip_third = self.hand is Hand.TWO_OR_THREE and len(state.face_up) == 2
        if stands and may_flip_third and claim.value < goal:
            return outcome.then(third_offered=True)
        return pass_to_next_goal(_put_back(outcome))

    @abstractmethod
    def _after_goal(self, outcome: Outcome[GoalState]) -> Outcome[GoalState]: ...


def _put_back(outcome: Outcome[GoalState]) -> Outcome[GoalState]:
    return outcome.turn_down().then(ten=None, ten_to_claim=False, third_offered=False)


@dataclass(frozen=True, kw_only=True)
class Goals(Attempts):
    """Players choose their own goals, and no number twice."""

    low: int
    high: int
    points: int | None = 5

    @classmethod
    def full_range(cls, hand: Hand) -> Self:
        return cls(hand=hand, low=hand.goals[0], high=hand.goals[-1])

    @property
    def goals(self) -> range:
        return range(self.low, self.high + 1)

    def offered(self) -> dict[str, Option]:
        goal = Number(self.hand.goals[0], self.hand.goals[-1])
        return {"low": goal, "high": goal, "points": Number(1, 29, True), "referee": Flag()}

    def check_options(self) -> None:
        if len(self.goals) < self.players:
            raise SetupError("From low to high there must be at least one goal for each player.")

    def start(self) -> GoalState:
        return GoalState(
            scores=(0,) * self.players,
            places=tuple(range(len(self.deck))),
            slates=((),) * self.players,
        )

    def _legal_in_turn(self, state: GoalState) -> Legal:
        if state.face_up:
            return super()._legal_in_turn(state)
        free = state.unchosen(self.goals)
        if state.goal(state.turn) is None:
            return {"goal": free}
        return {"flip": state.places, "change_goal": free} if free else {"flip": state.places}

    def _play_in_turn(self, state: GoalState, move: Move, layout: Layout) -> Outcome[GoalState]:
        if move.verb == "goal":
            return write_goal(state, move)
        if move.verb == "change_goal":
            changed = mark_goal(Outcome(state, (said(move),)), Mark.CHANGED, Goal(value_of(move)))
            return pass_to_next_goal(changed)
        return super()._play_in_turn(state, move, layout)

    def _after_goal(self, outcome: Outcome[GoalState]) -> Outcome[GoalState]:
        state = outcome.state
        if state.scores[state.turn] == self.points:
            return outcome.end((state.turn,))
        return outcome if state.unchosen(self.goals) else pass_to_next_goal(outcome)


@dataclass(frozen=True, kw_only=True)
class GoalRace(Attempts):
    """Each of two players has a fixed course of goals, from its first to its last."""

    courses: tuple[tuple[int, int], ...]
    # The hands that a match may choose from, if there is a choice.
    hands: tuple[Hand, ...] = ()
    mirrored: bool = False

    def course(self, seat: int) -> range:
        first, last = self.courses[seat]
        step = 1 if last >= first else -1
        return range(first, last + step, step)

    def offered(self) -> dict[str, Option]:
        highest = max(hand.goals[-1] for hand in self.hands or (self.hand,))
        hand: dict[str, Option] = {"hand": Choice(self.hands)} if self.hands else {}
        return {**hand, "courses": Two(Two(Number(0, highest))), "referee": Flag()}

    def check_options(self) -> None:
        full = self.hand.goals
        if any(end not in full for course in self.courses for end in course):
            raise SetupError(f"With this hand the courses must lie from {full[0]} to {full[-1]}.")
        if len(self.course(0)) != len(self.course(1)):
            raise SetupError("The two courses must be equally long.")
        if self.mirrored and self.courses[1] != self.courses[0][::-1]:
            raise SetupError("The second of the courses must be the first reversed.")

    def start(self) -> GoalState:
        return GoalState(
            scores=(0, 0),
            places=tuple(range(len(self.deck))),
            slates=tuple(tuple(map(Goal, self.course(seat))) for seat in (0, 1)),
        )

    def _after_goal(self, outcome: Outcome[GoalState]) -> Outcome[GoalState]:
        state = outcome.state
        return outcome.end((state.turn,)) if state.goal(state.turn) is None else outcome

"""Pairs: flip two cards, then take them or pass."""

from dataclasses import dataclass
from itertools import combinations

from games.engine.moves import Move
from games.engine.options import Number, Option
from games.engine.questions import Kind, Question, respond
from games.engine.rules import Legal, Rules, flip, said
from games.engine.slates import Mark, SlateState, mark_goal, pass_to_next_goal, write_goal
from games.engine.state import Layout, Outcome, put


class PairState(SlateState, frozen=True, kw_only=True):
    # Each seat's pairs, as numbers.
    pairs: tuple[tuple[tuple[int, ...], ...], ...]


@dataclass(frozen=True, kw_only=True)
class Pairs(Rules[PairState]):
    mechanism = "pairs"
    state_type = PairState

    # What a pair adds up to. With None, a pair is two equal cards.
    target: int | None = None
    # Only the pair that shows the player's goal counts.
    with_goals: bool = False

    def offered(self) -> dict[str, Option]:
        return {} if self.target is None else {"target": Number(8, 10)}

    def start(self) -> PairState:
        return PairState(
            scores=(0,) * self.players,
            places=tuple(range(len(self.deck))),
            slates=((),) * self.players,
            pairs=((),) * self.players,
        )

    def partner(self, number: int) -> int:
        """The number that makes a pair with this one. There may be no such card."""
        return number if self.target is None else self.target - number

    def question(self, state: PairState) -> Question | None:
        if len(state.face_up) < 2:
            return None
        if self.target is not None:
            return Question(Kind.MAKES, (*state.numbers_up, self.target))
        goal = state.goal(state.turn)
        return Question(Kind.EQUAL, state.numbers_up if goal is None else (*state.numbers_up, goal))

    def _legal(self, state: PairState) -> Legal:
        if self.with_goals and state.goal(state.turn) is None:
            return {"goal": state.unchosen(range(10))}
        return {"flip": state.face_down} if len(state.face_up) < 2 else {"take": None, "pass": None}

    def _play(self, state: PairState, move: Move, layout: Layout) -> Outcome[PairState]:
        if move.verb == "goal":
            return write_goal(state, move)
        question = self.question(state)
        if question is None:
            return flip(state, move, layout)
        taken = move.verb == "take"
        outcome = Outcome(state, (said(move),), respond(question, int(taken)))
        if taken and question.truth:
            return self._keep_pair(outcome, layout)
        return pass_to_next_goal(outcome) if self.with_goals else outcome.pass_turn()

    def _keep_pair(self, outcome: Outcome[PairState], layout: Layout) -> Outcome[PairState]:
        before = outcome.state
        seat = before.turn
        pairs = put(before.pairs, seat, (*before.pairs[seat], before.numbers_up))
        outcome = outcome.then(pairs=pairs).score(seat).take_away(before.face_up)
        if self.with_goals:
            outcome = mark_goal(outcome, Mark.MADE)
        state = outcome.state
        left = [layout[place] for place in state.places]
        if not any(self.partner(a) == b for a, b in combinations(left, 2)):
            return outcome.end(state.top_scorers)
        if self.with_goals and not state.unchosen(range(10)):
            return pass_to_next_goal(outcome)
        return outcome

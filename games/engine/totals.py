"""Running totals: add on towards a target. The table keeps the true total, whatever is claimed."""

from dataclasses import dataclass
from typing import NamedTuple

from games.engine.claims import ClaimRules
from games.engine.events import Event
from games.engine.moves import Move
from games.engine.options import Flag, Number, Option
from games.engine.questions import Kind, Question, respond
from games.engine.rules import Legal, flip, said, value_of
from games.engine.state import Claim, Layout, Outcome, State, put


class Entry(NamedTuple):
    seat: int
    total: int


class TotalState(State, frozen=True, kw_only=True):
    written: tuple[Entry, ...] = ()
    # The amount whose new total is to be claimed.
    adding: int | None = None
    # The sum has been claimed, and the player may add it on or pass.
    deciding: bool = False
    # By seat, the cards that can still be pushed.
    hands: tuple[tuple[int, ...], ...] = ()


@dataclass(frozen=True, kw_only=True)
class SharedTotal(ClaimRules[TotalState]):
    """Flip two cards, and add their sum on to a total that all players share."""

    mechanism = "totals"
    state_type = TotalState

    target: int = 50
    remove_cards: bool = False

    def offered(self) -> dict[str, Option]:
        return {"target": Number(20, 89), "remove_cards": Flag()}

    def start(self) -> TotalState:
        return TotalState(scores=(0,) * self.players, places=tuple(range(len(self.deck))))

    def total(self, state: TotalState, seat: int) -> int:
        """The total that the seat adds on to."""
        return max(state.scores)

    def _to_announce(self, state: TotalState) -> Question | None:
        if state.adding is not None:
            return Question(Kind.ADD_ON, (self.total(state, state.turn), state.adding))
        return Question(Kind.SUM, state.numbers_up) if len(state.face_up) == 2 else None

    def _legal_in_turn(self, state: TotalState) -> Legal:
        return {"announce": None} if len(state.face_up) == 2 else {"flip": state.face_down}

    def _play_in_turn(self, state: TotalState, move: Move, layout: Layout) -> Outcome[TotalState]:
        return flip(state, move, layout)

    def _settle(
        self, outcome: Outcome[TotalState], claim: Claim, stands: bool
    ) -> Outcome[TotalState]:
        if claim.question.kind is Kind.ADD_ON:
            return self._write(outcome, claim.question.truth)
        return self._after_sum(outcome, claim.question.truth)

    def _after_sum(self, outcome: Outcome[TotalState], amount: int) -> Outcome[TotalState]:
        return self._add_on(outcome, amount)

    def _add_on(self, outcome: Outcome[TotalState], amount: int) -> Outcome[TotalState]:
        if self.total(outcome.state, outcome.state.turn):
            return outcome.then(adding=amount)
        return self._write(outcome, amount)

    def _write(self, outcome: Outcome[TotalState], total: int) -> Outcome[TotalState]:
        state = outcome.state
        seat = state.turn
        outcome = outcome.then(
            Event("total", seat, total),
            adding=None,
            scores=put(state.scores, seat, total),
            written=(*state.written, Entry(seat, total)),
        )
        if self.remove_cards:
            outcome = outcome.take_away(state.face_up)
        if total < self.target:
            return outcome.pass_turn()
        return outcome.end((seat if total == self.target else (seat - 1) % self.players,))

    def _winners_when_stopped(self, state: TotalState) -> tuple[int, ...]:
        return ()


@dataclass(frozen=True, kw_only=True)
class TotalRace(SharedTotal):
    """Each seat has its own total, and chooses whether to add a sum on."""

    def offered(self) -> dict[str, Option]:
        return {"target": Number(20, 89)}

    def total(self, state: TotalState, seat: int) -> int:
        return state.scores[seat]

    def question(self, state: TotalState) -> Question | None:
        return self._fits(state) if state.deciding and not state.over else super().question(state)

    def _fits(self, state: TotalState) -> Question:
        return Question(Kind.FITS, (state.scores[state.turn], sum(state.numbers_up), self.target))

    def _legal_in_turn(self, state: TotalState) -> Legal:
        return {"add": None, "pass": None} if state.deciding else super()._legal_in_turn(state)

    def _play_in_turn(self, state: TotalState, move: Move, layout: Layout) -> Outcome[TotalState]:
        if move.verb == "flip":
            return flip(state, move, layout)
        # Passing is never a mistake, as a player may be waiting for a better sum.
        response = respond(self._fits(state), 1) if move.verb == "add" else None
        outcome = Outcome(state.but(deciding=False), (said(move),), response)
        if response and response.right:
            return self._add_on(outcome, sum(state.numbers_up))
        return outcome.pass_turn()

    def _after_sum(self, outcome: Outcome[TotalState], amount: int) -> Outcome[TotalState]:
        return outcome.then(deciding=True)


@dataclass(frozen=True, kw_only=True)
class PushedTotal(SharedTotal):
    """Each seat holds 0 to 9 face up, and pushes one card a turn on to a shared total."""

    @property
    def deck(self) -> Layout:
        return ()

    def offered(self) -> dict[str, Option]:
        return {"target": Number(10, 89)}

    def start(self) -> TotalState:
        return super().start().but(hands=(tuple(range(10)),) * self.players)

    def _legal_in_turn(self, state: TotalState) -> Legal:
        return {"push": state.hands[state.turn]} if state.adding is None else {"announce": None}

    def _play_in_turn(self, state: TotalState, move: Move, layout: Layout) -> Outcome[TotalState]:
        card = value_of(move)
        hand = tuple(held for held in state.hands[state.turn] if held != card)
        pushed = state.but(hands=put(state.hands, state.turn, hand))
        return self._add_on(Outcome(pushed, (said(move),)), card)

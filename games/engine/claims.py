"""The claim-and-protest window, which the goal games and the running totals share."""

from abc import abstractmethod
from dataclasses import dataclass

from games.engine.errors import IllegalMoveError
from games.engine.events import Event
from games.engine.moves import Move
from games.engine.questions import Question, respond
from games.engine.rules import Legal, Rules, said, value_of
from games.engine.state import Claim, Layout, Outcome, S


@dataclass(frozen=True, kw_only=True)
class ClaimRules(Rules[S]):
    """Rules in which `announce` opens a window for the other seats to accept or protest."""

    referee: bool = False

    def to_move(self, state: S) -> tuple[int, ...]:
        return state.claim.waiting if state.claim else super().to_move(state)

    def question(self, state: S) -> Question | None:
        if state.over:
            return None
        return state.claim.question if state.claim else self._to_announce(state)

    def _legal(self, state: S) -> Legal:
        return {"accept": None, "protest": None} if state.claim else self._legal_in_turn(state)

    def _check(self, state: S, move: Move) -> None:
        # Abstaining is the server's move for a silent seat, so `legal` never offers it.
        super()._check(state, move._replace(verb="accept") if move.verb == "abstain" else move)
        if state.claim and move.verb == "protest" and move.value == state.claim.value:
            raise IllegalMoveError("A protest gives a different number from the claim.")

    def _play(self, state: S, move: Move, layout: Layout) -> Outcome[S]:
        if state.claim:
            return self._answer(state, state.claim, move)
        if move.verb != "announce":
            return self._play_in_turn(state, move, layout)
        question = self._to_announce(state)
        assert question is not None
        others = tuple(seat for seat in range(self.players) if seat != state.turn)
        claim = Claim(state.turn, question, value_of(move), others)
        return Outcome(state.but(claim=claim), (said(move),), respond(question, claim.value))

    def _answer(self, state: S, claim: Claim, move: Move) -> Outcome[S]:
        protested = move.verb == "protest"
        given = value_of(move) if protested else claim.value
        response = None if move.verb == "abstain" else respond(claim.question, given)
        waiting = tuple(seat for seat in claim.waiting if seat != move.seat)
        if waiting and not protested:
            still_open = Claim(claim.seat, claim.question, claim.value, waiting)
            return Outcome(state.but(claim=still_open), (said(move),), response)

        truth = claim.question.truth
        stands = claim.value == truth or not (protested or self.referee)
        verdict = Event(
            "verdict", claim.seat, claim.value, question=claim.question, truth=truth, stands=stands
        )
        closed = Outcome(state.but(claim=None), (said(move), verdict), response)
        return self._settle(closed, claim, stands)

    @abstractmethod
    def _to_announce(self, state: S) -> Question | None:
        """What an `announce` would claim now."""

    @abstractmethod
    def _legal_in_turn(self, state: S) -> Legal: ...

    @abstractmethod
    def _play_in_turn(self, state: S, move: Move, layout: Layout) -> Outcome[S]: ...

    @abstractmethod
    def _settle(self, outcome: Outcome[S], claim: Claim, stands: bool) -> Outcome[S]:
        """Go on with the turn once the window has closed."""

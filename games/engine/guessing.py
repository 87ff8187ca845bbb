"""More or less: one player hides a number, and the other pays a marker for each guess."""

from dataclasses import dataclass
from typing import NamedTuple

from games.engine.events import Event
from games.engine.moves import Move
from games.engine.options import Number, Option, Two
from games.engine.questions import Kind, Question, respond
from games.engine.rules import Legal, Rules, said, value_of
from games.engine.state import Layout, Outcome, State, put


class Guess(NamedTuple):
    number: int
    # "more" or "less", once the hider has answered.
    answer: str | None = None


class GuessState(State, frozen=True, kw_only=True):
    rounds_played: int = 0
    hidden: int | None = None
    guesses: tuple[Guess, ...] = ()

    @property
    def hider(self) -> int:
        return self.rounds_played % 2

    @property
    def guesser(self) -> int:
        return 1 - self.hider


@dataclass(frozen=True, kw_only=True)
class Guessing(Rules[GuessState]):
    mechanism = "guessing"
    state_type = GuessState

    markers: tuple[int, ...] = (4, 4)
    rounds: int = 6

    @property
    def deck(self) -> Layout:
        return ()

    def offered(self) -> dict[str, Option]:
        return {"markers": Two(Number(3, 5)), "rounds": Number(1, 20)}

    def start(self) -> GuessState:
        return GuessState(scores=self.markers)

    def question(self, state: GuessState) -> Question | None:
        if state.over or state.hidden is None or state.turn != state.hider:
            return None
        return Question(Kind.DIRECTION, (state.hidden, state.guesses[-1].number))

    def seen_by(self, state: GuessState, seat: int | None) -> GuessState:
        return state if seat == state.hider else state.but(hidden=None)

    def _legal(self, state: GuessState) -> Legal:
        if state.turn == state.guesser:
            tried = [guess.number for guess in state.guesses]
            return {"guess": tuple(number for number in range(10) if number not in tried)}
        return {"more": None, "less": None} if state.guesses else {"hide": range(10)}

    def _play(self, state: GuessState, move: Move, layout: Layout) -> Outcome[GuessState]:
        if move.verb == "hide":
            event = Event("hide", move.seat, move.value, secret=True)
            return Outcome(state.but(hidden=move.value), (event,)).pass_turn()

        question = self.question(state)
        if question is None:
            outcome = Outcome(state, (said(move),)).then(
                guesses=(*state.guesses, Guess(value_of(move))),
                scores=put(state.scores, state.guesser, state.scores[state.guesser] - 1),
            )
            round_over = move.value == state.hidden
        else:
            answered = (*state.guesses[:-1], Guess(state.guesses[-1].number, move.verb))
            response = respond(question, int(move.verb == "more"))
            outcome = Outcome(state.but(guesses=answered), (said(move),), response)
            round_over = state.scores[state.guesser] == 0
        return self._end_round(outcome) if round_over else outcome.pass_turn()

    def _end_round(self, outcome: Outcome[GuessState]) -> Outcome[GuessState]:
        state = outcome.state
        assert state.hidden is not None
        honest = all(
            answer is None or (answer == "more") == (state.hidden > number)
            for number, answer in state.guesses
        )
        keeper = state.hider if honest else state.guesser
        outcome = outcome.then(
            Event("reveal", keeper, state.hidden),
            scores=put(state.scores, keeper, state.scores[keeper] + len(state.guesses)),
            rounds_played=state.rounds_played + 1,
            turn=state.guesser,
            hidden=None,
            guesses=(),
        )
        state = outcome.state
        if state.rounds_played == self.rounds:
            return outcome.end(())
        return outcome if state.scores[state.guesser] else outcome.then(scores=self.markers)

    def _winners_when_stopped(self, state: GuessState) -> tuple[int, ...]:
        return ()

"""Bigger or smaller: each player draws a number and names it, and all judge which wins."""

from dataclasses import dataclass

from games.engine.events import Event
from games.engine.moves import Move
from games.engine.options import Choice, Option
from games.engine.questions import Kind, Question, respond
from games.engine.rules import Legal, Rules, said, value_of
from games.engine.state import Card, Layout, Outcome, State, put


class CompareState(State, frozen=True, kw_only=True):
    leader: int = 0
    # By seat: the cards in hand (None where only the holder may see), and the number set down.
    held: tuple[tuple[int | None, ...], ...]
    shown: tuple[int | None, ...]
    to_name: bool = False
    to_judge: tuple[int, ...] = ()
    # By seat, the numbers that won a round. The others are in the bin.
    kept: tuple[tuple[int, ...], ...]
    binned: tuple[int, ...] = ()

    @property
    def numbers_shown(self) -> tuple[int, ...]:
        return tuple(number for number in self.shown if number is not None)


@dataclass(frozen=True, kw_only=True)
class Comparing(Rules[CompareState]):
    mechanism = "comparing"
    state_type = CompareState

    digits: int
    want: str = "bigger"

    def offered(self) -> dict[str, Option]:
        return {"want": Choice(("bigger", "smaller"))}

    def start(self) -> CompareState:
        return CompareState(
            scores=(0,) * self.players,
            places=tuple(range(len(self.deck))),
            held=((),) * self.players,
            shown=(None,) * self.players,
            kept=((),) * self.players,
        )

    def to_move(self, state: CompareState) -> tuple[int, ...]:
        return () if state.over else state.to_judge or (state.turn,)

    def question(self, state: CompareState) -> Question | None:
        if state.over:
            return None
        if state.to_judge:
            return self._best_of(state.numbers_shown)
        number = state.shown[state.turn]
        return Question(Kind.NAME, (number,)) if state.to_name and number is not None else None

    def seen_by(self, state: CompareState, seat: int | None) -> CompareState:
        held = tuple(
            cards if holder == seat else (None,) * len(cards)
            for holder, cards in enumerate(state.held)
        )
        return state.but(held=held)

    def _best_of(self, numbers: tuple[int, ...]) -> Question:
        return Question(Kind.BIGGEST if self.want == "bigger" else Kind.SMALLEST, numbers)

    def _legal(self, state: CompareState) -> Legal:
        if state.to_judge:
            return {"judge": sorted(set(state.numbers_shown))}
        if state.to_name:
            return {"announce": None}
        match state.held[state.turn]:
            case (int(a), int(b)):
                return {"arrange": sorted({10 * a + b, 10 * b + a})}
        return {"flip": state.places}

    def _play(self, state: CompareState, move: Move, layout: Layout) -> Outcome[CompareState]:
        value = value_of(move)
        if move.verb == "flip":
            return self._draw(state, Card(value, layout[value]))
        question = self.question(state)
        if question is None:
            return _set_down(Outcome(state, (said(move),)), value)

        outcome = Outcome(state, (said(move),), respond(question, value))
        if move.verb == "announce":
            all_named = None not in state.shown
            to_judge = tuple(range(self.players)) if all_named else ()
            return outcome.then(to_name=False, to_judge=to_judge).pass_turn()
        to_judge = tuple(seat for seat in state.to_judge if seat != move.seat)
        outcome = outcome.then(to_judge=to_judge)
        return outcome if to_judge else self._end_round(outcome, question.truth)

    def _draw(self, state: CompareState, card: Card) -> Outcome[CompareState]:
        seat = state.turn
        event = Event("flip", seat, place=card.place, card=card.number, secret=self.digits > 1)
        outcome = Outcome(state, (event,)).take_away([card])
        if self.digits == 1:
            return _set_down(outcome, card.number)
        held = put(state.held, seat, (*state.held[seat], card.number))
        return outcome.then(held=held).pass_turn()

    def _end_round(self, outcome: Outcome[CompareState], best: int) -> Outcome[CompareState]:
        state = outcome.state
        holders = [seat for seat, number in enumerate(state.shown) if number == best]
        for seat in holders:
            kept = outcome.state.kept
            outcome = outcome.score(seat, best).then(kept=put(kept, seat, (*kept[seat], best)))
        leader = holders[0] if len(holders) == 1 else (state.leader + 1) % self.players
        outcome = outcome.then(
            leader=leader,
            turn=leader,
            shown=(None,) * self.players,
            binned=(*state.binned, *(number for number in state.numbers_shown if number != best)),
        )
        if len(state.places) < self.players * self.digits:
            return outcome.end(self._winners(outcome.state))
        return outcome

    def _winners(self, state: CompareState) -> tuple[int, ...]:
        top = state.top_scorers
        if self.digits == 1:
            return top
        best = self._best_of(tuple(number for seat in top for number in state.kept[seat])).truth
        return tuple(seat for seat in top if best in state.kept[seat])


def _set_down(outcome: Outcome[CompareState], number: int) -> Outcome[CompareState]:
    state = outcome.state
    return outcome.then(
        held=put(state.held, state.turn, ()),
        shown=put(state.shown, state.turn, number),
        to_name=True,
    )

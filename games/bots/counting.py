"""Counting races: take the next card when it is up, and go back to it when it is remembered."""

from games.bots.turns import Turn
from games.engine import Move, State
from games.engine.counting import Counting


def play(turn: Turn, rules: Counting, state: State) -> Move:
    for card in state.face_up:
        if card.number == turn.answer:
            return turn.move("take", card.place)
    if "pass" in turn.view.legal:
        return turn.move("pass")
    needed = rules.needed(state)
    places = turn.places_of(needed, turn.known)
    if not places and turn.generous:
        other = state.next_seat
        theirs = rules.order(other)[state.scores[other]]
        if theirs != needed and theirs not in state.numbers_up:
            places = turn.places_of(theirs, turn.remembered)
    return turn.move("flip", places[0]) if places else turn.explore()

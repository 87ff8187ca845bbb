"""Pushing open cards on to a shared total. Nothing is hidden, so it can be played perfectly."""

from collections.abc import Callable, Sequence
from functools import cache

from games.bots.turns import Turn
from games.engine import Move
from games.engine.totals import PushedTotal, TotalState


def play(turn: Turn, rules: PushedTotal, state: TotalState) -> Move:
    if "announce" in turn.view.legal:
        return turn.move("announce", turn.answer)
    room = rules.target - rules.total(state, state.turn)
    mine, theirs = state.hands[state.turn], state.hands[state.next_seat]
    cards = [card for card in mine if card <= room] or list(mine)
    if turn.careful and room <= turn.lookahead:
        # In a lost position, leave the other player something to work out.
        not_at_once = [card for card in cards if room - card not in theirs]
        cards = winning_pushes(mine, theirs, room) or not_at_once or cards
    return turn.move("push", turn.rng.choice(cards))


def winning_pushes(mine: Sequence[int], theirs: Sequence[int], room: int) -> list[int]:
    """The cards that win against any reply, with `room` left before the target.

    >>> winning_pushes(range(10), range(10), 50)
    []
    """
    if room in mine:
        return [room]
    wins, hand, other = _solver(), _bits(mine), _bits(theirs)
    return [card for card in mine if card < room and not wins(other, hand ^ 1 << card, room - card)]


def _solver() -> Callable[[int, int, int], bool]:
    """A search with a table of its own, so that the server does not hold on to it."""

    @cache
    def wins(hand: int, other: int, room: int) -> bool:
        if hand >> room & 1:
            return True
        for card in range(min(room - 1, 9), -1, -1):
            if hand >> card & 1 and not wins(other, hand ^ 1 << card, room - card):
                return True
        return False

    return wins


def _bits(cards: Sequence[int]) -> int:
    return sum(1 << card for card in cards)

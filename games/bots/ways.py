"""Ways to play a hand, and steering towards one with remembered cards.

A way is the numbers counted, in the order flipped. So (12, 5) is a 2 with ten called, then a 5.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import product

from games.bots.turns import Turn
from games.engine import Move
from games.engine.hands import Hand

Way = tuple[int, ...]


@cache
def ways_to_goal(hand: Hand, goal: int) -> tuple[Way, ...]:
    return tuple(way for way in _ways(hand) if hand.question(way).truth == goal)


@cache
def ways_by_fact(hand: Hand) -> Mapping[str, list[Way]]:
    """Every fact that the hand can bring up."""
    found: dict[str, list[Way]] = {}
    for way in _ways(hand):
        if fact := hand.question(way).fact:
            found.setdefault(fact, []).append(way)
    return found


@cache
def _ways(hand: Hand) -> tuple[Way, ...]:
    ways = list(product(range(10), repeat=hand.cards))
    if hand is Hand.TWO_OR_THREE:
        # A third card is offered only short of the goal, so it is never a 0.
        ways += product(range(10), range(10), range(1, 10))
    for cards_up, tens in ((1, (10, 0)), (2, (0, 10))):
        if hand.offers_ten(cards_up):
            ways += [(a + tens[0], b + tens[1]) for a, b in product(range(10), repeat=2)]
    # The deck has two of each card.
    return tuple(way for way in ways if way.count(way[0]) < 3)


def steer(
    turn: Turn, ways: Iterable[Way], cards: Mapping[int, int], ten: int | None = None
) -> Move | None:
    """The next move of the first way that the table and `cards` can complete, if any can.

    `ten` is the place on which ten has been called.
    """
    face_up = turn.view.state.face_up
    up = len(face_up)
    numbers = [card.number for card in face_up]
    counted = tuple(number + 10 * (place == ten) for place, number in face_up)
    face_down = turn.values("flip")
    available = [card for place, card in cards.items() if place in face_down]
    for way in ways:
        if [number % 10 for number in way[:up]] != numbers:
            continue
        rest = [number % 10 for number in way[up:]]
        if any(available.count(number) < rest.count(number) for number in rest):
            continue
        if ten is not None and way[:up] != counted:
            continue
        if way[:up] != counted:
            place = next(card.place for card, n in zip(face_up, way, strict=False) if n >= 10)
            return turn.move("plus_ten", place)
        if rest:
            return turn.move("flip", turn.places_of(rest[0], cards)[0])
        if "announce" in turn.view.legal:
            return turn.move("announce", turn.answer)
    return None


def can_make(way: Way, cards: Mapping[int, int]) -> bool:
    """Whether `cards` hold the whole of a way."""
    held, needed = list(cards.values()), [number % 10 for number in way]
    return all(held.count(number) >= needed.count(number) for number in needed)


def bring_up(turn: Turn, hand: Hand, ten: int | None = None) -> Move | None:
    """Steer towards the most wanted fact whose cards the player has seen and still remembers."""
    by_fact = ways_by_fact(hand)
    ways = (way for fact in turn.focus for way in by_fact.get(fact, ()))
    return steer(turn, ways, turn.remembered, ten)

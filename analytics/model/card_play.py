"""Card memory and strategy: how well a child plays, apart from what they know of numbers.

Each function judges one move, and returns None if the move could not have shown anything.
"""

from collections import Counter
from collections.abc import Collection, Mapping
from enum import StrEnum
from functools import cache
from itertools import combinations
from statistics import median
from typing import Any

from games.engine import Move, Rules, Setup, State
from games.engine.counting import Counting
from games.engine.goals import Attempts, Goals, GoalState
from games.engine.guessing import GuessState
from games.engine.hands import Hand
from games.engine.pairs import Pairs, PairState
from games.engine.rules import DECK, value_of
from games.engine.totals import PushedTotal, TotalState


class PlaySkill(StrEnum):
    MEMORY = "memory"
    STRATEGY = "strategy"


def remembered(setup: Setup, state: State, flip: Move, seen: Mapping[int, int]) -> bool | None:
    """Whether a flip found a needed card, when one had been seen and lay face down."""
    needed = _needed(setup.rules, state)
    if needed and any(seen.get(place) in needed for place in state.face_down):
        return setup.layout[value_of(flip)] in needed
    return None


def _needed(rules: Rules[Any], state: State) -> Collection[int]:
    up = state.numbers_up
    if isinstance(rules, Counting):
        return {rules.needed(state)}.difference(up)
    if isinstance(rules, Pairs) and isinstance(state, PairState):
        if (goal := state.goal(state.turn)) is not None:
            return {goal} if up in ((), (goal,)) else ()
        return [rules.partner(number) for number in up]
    if isinstance(rules, Attempts) and isinstance(state, GoalState):
        goal, counted = state.goal(state.turn), state.numbers_counted
        if len(up) + 1 >= rules.hand.cards:
            return [n for n in range(10) if rules.hand.question((*counted, n)).truth == goal]
    return ()


def well_chosen(rules: Rules[Any], state: State, move: Move) -> bool | None:
    """Whether a goal, a guess or a push was among the better ones on offer, if some were worse."""
    if move.verb not in ("goal", "change_goal", "guess", "push"):
        return None
    offered = rules.legal(state, state.turn)[move.verb] or ()
    better = _better(rules, state, offered)
    return move.value in better if 0 < len(better) < len(offered) else None


def _better(rules: Rules[Any], state: State, offered: Collection[int]) -> Collection[int]:
    if isinstance(rules, Goals):
        ways = _ways_to_make(rules.hand)
        middling = median(ways[goal] for goal in offered)
        return [goal for goal in offered if ways[goal] >= middling]
    if isinstance(state, GuessState):
        possible = [
            number
            for number in offered
            if all((number > guess) == (answer == "more") for guess, answer in state.guesses)
        ]
        # A guess near either end rules out little.
        margin = (len(possible) + 1) // 4
        return possible[margin : len(possible) - margin]
    if isinstance(rules, PushedTotal) and isinstance(state, TotalState):
        room = rules.target - rules.total(state, state.turn)
        if room in offered:
            return [room]
        replies = state.hands[state.next_seat]
        return [card for card in offered if card < room and room - card not in replies]
    return ()


@cache
def _ways_to_make(hand: Hand) -> Counter[int]:
    ways: Counter[int] = Counter()
    for cards in combinations(DECK, hand.cards):
        hands = [cards]
        if hand.offers_ten(1):
            hands += [(cards[0] + 10, cards[1]), (cards[0], cards[1] + 10)]
        ways.update({hand.question(numbers).truth for numbers in hands})
    return ways

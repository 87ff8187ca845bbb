"""How easy each skill is before anything is known of the child, in log-odds of a right answer."""

from functools import lru_cache
from math import exp, log

from msgspec import Struct

from analytics.model.skills import Fact, Named, parse_fact

# For a child of eight. These are judgement: no real answers on named skills were to hand.
_NAMED = {
    Named.MATCHING: 4.2,
    Named.NAMING: 3.8,
    Named.COMPARING: 3.6,
    Named.COUNTING_UP: 3.6,
    Named.COUNTING_DOWN: 3.0,
    Named.MORE_OR_LESS: 3.0,
    Named.TENS: 2.9,
    Named.TEENS: 2.8,
    Named.PLACE_VALUE: 2.5,
    Named.PAIRS_TO_TARGET: 2.4,
    Named.ADDING_TEN: 2.4,
    Named.THREE_ADDENDS: 1.2,
    Named.ADDING_ON: 1.2,
}
_BY_AGE = {4: -1.8, 5: -1.2, 6: -0.6, 7: -0.2}


class Item(Struct, frozen=True):
    """A skill as the model sees it: its ease, and the wider groups that it belongs to."""

    ease: float
    strand: str
    family: str


@lru_cache(maxsize=4096)
def item(skill: str) -> Item:
    fact = parse_fact(skill)
    if fact is None:
        return Item(_NAMED[Named(skill)], "number", skill)
    return Item(_fact_ease(fact), fact.op, fact.family.value)


def _fact_ease(fact: Fact) -> float:
    larger, steps = fact.parts
    return (
        2.4
        - 0.15 * min(steps, 9)
        - 0.4 * (larger % 10 + steps % 10 > 10)
        + 0.5 * (larger == steps)
        - 0.2 * (fact.op == "-")
        - 0.3 * (larger > 10)
    )


def head_start(age: int | None) -> float:
    """What a child's age adds to every ease. Nothing from eight on, or if the age is unknown."""
    return 0.0 if age is None else _BY_AGE.get(max(age, 4), 0.0)


def sigmoid(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


def logit(chance: float) -> float:
    return log(chance / (1 - chance))

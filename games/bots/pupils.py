"""Making simulated children who differ as a class does, with weaknesses planted for finding."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from games.bots.children import Child
from games.bots.slips import Slip
from games.engine import Question


class Typical(NamedTuple):
    by_heart: int
    miscount: float
    misread: float
    span: int


_BY_AGE = {
    4: Typical(by_heart=0, miscount=0.16, misread=0.09, span=3),
    5: Typical(by_heart=2, miscount=0.10, misread=0.05, span=3),
    6: Typical(by_heart=5, miscount=0.06, misread=0.03, span=4),
    7: Typical(by_heart=10, miscount=0.04, misread=0.02, span=5),
    8: Typical(by_heart=18, miscount=0.03, misread=0.015, span=6),
}
# Any sum of two cards but adding 0 or 1, which hardly anyone learns wrongly.
PLANTABLE = tuple(f"{a}+{b}" for a in range(2, 10) for b in range(2, a + 1))
# How often a habit shows where it can. With only two choices, mixing them up is a toss of a coin.
HABIT_RATE, TWO_CHOICE_HABIT_RATE = 0.3, 0.5


def make_child(
    age: int,
    *,
    rng: Random,
    ability: float | None = None,
    weak_facts: Iterable[str] = (),
    habits: Iterable[Slip] = (),
) -> Child:
    """A child of this age. `ability` is in standard deviations, and is drawn if not given.

    >>> child = make_child(7, rng=Random(1), weak_facts=["7+5"], habits=[Slip.ONE_TOO_FEW])
    >>> child.weak_facts["7+5"] in (10, 11, 13, 14)
    True
    """
    typical = _BY_AGE[max(min(age, max(_BY_AGE)), min(_BY_AGE))]
    factor = 1.6 ** (rng.gauss(0, 1) if ability is None else ability)
    return Child(
        age=age,
        by_heart=round(typical.by_heart * factor),
        miscount=typical.miscount / factor,
        misread=typical.misread / factor,
        weak_facts={fact: _wrongly_learnt(fact, rng) for fact in weak_facts},
        habits={
            slip: TWO_CHOICE_HABIT_RATE if slip is Slip.MIXES_MORE_AND_LESS else HABIT_RATE
            for slip in habits
        },
        alertness=rng.uniform(0.5, 1.0),
        span=typical.span + rng.randint(-1, 2),
        fade=rng.uniform(0.08, 0.25),
        care=min(1.0, (age - 3) / 8 + rng.uniform(0, 0.3)),
        slowness=(7 / age) ** 0.5 * rng.lognormvariate(0, 0.15),
    )


def _wrongly_learnt(fact: str, rng: Random) -> int:
    truth = Question.from_fact(fact).truth
    return rng.choice([truth + out for out in (-2, -1, 1, 2) if truth + out >= 0])

"""Going looking: plain play brings a weak fact up too rarely, so the site chooses what to ask."""

from collections.abc import Iterable, Sequence
from math import log2

from analytics.model.learner import Learner
from analytics.model.skills import SUMS, parse_fact
from analytics.model.weak_facts import Doubt, doubts

SECOND_LOOKS = 3
# A child can repeat one of the last few facts on the screen without knowing it.
FRESH_IN_MIND = 3


def suspects(learner: Learner, among: Iterable[str] = SUMS, limit: int = 10) -> list[str]:
    """The facts most worth asking about, best first. They are the computer's focus."""
    ranked = sorted(doubts(learner, among), key=worth, reverse=True)
    return [doubt.fact for doubt in ranked[:limit]]


def second_looks(ranked: Iterable[str], shown: Sequence[str] = ()) -> list[str]:
    """Which suspects to ask about after a match that has `shown` these facts, the latest last."""
    return [fact for fact in ranked if fact not in shown[-FRESH_IN_MIND:]][:SECOND_LOOKS]


def goals_towards(ranked: Iterable[str]) -> list[int]:
    """The goals that lead to these suspects, best first.

    >>> goals_towards(["7+5", "9-4", "8+4"])
    [12, 5]
    """
    return list(dict.fromkeys(fact.result for key in ranked if (fact := parse_fact(key))))


def worth(doubt: Doubt) -> float:
    """The evidence that asking is expected to add towards a finding.

    Information alone would turn away from a fact that is one miss short of a finding.
    """
    if doubt.verdict.is_open:
        return information(doubt)
    weak, usual = doubt.weak, doubt.usual
    gain = weak * log2(weak / usual) + (1 - weak) * log2((1 - weak) / (1 - usual))
    return doubt.chance * gain


def information(doubt: Doubt) -> float:
    """The bits that one more answer is expected to tell about whether the fact is weak."""
    chance = doubt.chance
    either = _entropy(chance * doubt.weak + (1 - chance) * doubt.usual)
    return either - chance * _entropy(doubt.weak) - (1 - chance) * _entropy(doubt.usual)


def _entropy(chance: float) -> float:
    return -chance * log2(chance) - (1 - chance) * log2(1 - chance)

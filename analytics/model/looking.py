"""Going looking: plain play brings a weak fact up too rarely, so the site chooses what to ask."""

from collections.abc import Iterable
from math import log2

from analytics.model.learner import Learner
from analytics.model.skills import SUMS, parse_fact
from analytics.model.weak_facts import Doubt, doubts

# A fact that is already found needs only enough asking to show when it has been mended.
FOUND_ALREADY = 0.2
# Adding or taking 0 or 1 goes by one rule, so a single such fact is seldom weak on its own.
BY_RULE = 0.3


def suspects(learner: Learner, among: Iterable[str] = SUMS, limit: int = 10) -> list[str]:
    """The facts most worth asking about, best first. They are the computer's focus."""
    ranked = sorted(doubts(learner, among), key=worth, reverse=True)
    return [doubt.fact for doubt in ranked[:limit]]


def worth(doubt: Doubt) -> float:
    """The evidence that asking is expected to add towards a finding.

    Information alone would turn away from a fact that is one miss short of a finding.
    """
    fact = parse_fact(doubt.fact)
    weight = BY_RULE if fact and min(fact.parts) < 2 else 1
    if doubt.verdict.is_open:
        return weight * FOUND_ALREADY * information(doubt)
    weak, usual = doubt.weak, doubt.usual
    gain = weak * log2(weak / usual) + (1 - weak) * log2((1 - weak) / (1 - usual))
    return weight * doubt.chance * gain


def information(doubt: Doubt) -> float:
    """The bits that one more answer is expected to tell about whether the fact is weak."""
    chance = doubt.chance
    either = _entropy(chance * doubt.weak + (1 - chance) * doubt.usual)
    return either - chance * _entropy(doubt.weak) - (1 - chance) * _entropy(doubt.usual)


def _entropy(chance: float) -> float:
    return -chance * log2(chance) - (1 - chance) * log2(1 - chance)

"""Probing: plain play brings a weak fact up too rarely, so the site chooses what to ask."""

from collections.abc import Iterable
from math import log2

from analytics.model.learner import Learner
from analytics.model.skills import SUMS, parse_fact
from analytics.model.weak_facts import WeaknessEstimate, estimate_weaknesses

# A fact that is already found needs only enough asking to show when it has been mended.
FOUND_WEIGHT = 0.2
# Adding or taking 0 or 1 goes by one rule, so a single such fact is seldom weak on its own.
RULE_FACT_WEIGHT = 0.3


def suspects(learner: Learner, among: Iterable[str] = SUMS, limit: int = 10) -> list[str]:
    """The facts most worth asking about, best first. They are the computer's focus."""
    ranked = sorted(estimate_weaknesses(learner, among), key=expected_gain, reverse=True)
    return [estimate.fact for estimate in ranked[:limit]]


def expected_gain(estimate: WeaknessEstimate) -> float:
    """The evidence that asking is expected to add towards a finding.

    Information alone would turn away from a fact that is one miss short of a finding.
    """
    fact = parse_fact(estimate.fact)
    weight = RULE_FACT_WEIGHT if fact and min(fact.parts) < 2 else 1
    if estimate.verdict.is_open:
        return weight * FOUND_WEIGHT * information(estimate)
    weak, usual = estimate.weak, estimate.usual
    gain = weak * log2(weak / usual) + (1 - weak) * log2((1 - weak) / (1 - usual))
    return weight * estimate.chance * gain


def information(estimate: WeaknessEstimate) -> float:
    """The bits that one more answer is expected to tell about whether the fact is weak."""
    chance = estimate.chance
    either = _entropy(chance * estimate.weak + (1 - chance) * estimate.usual)
    return either - chance * _entropy(estimate.weak) - (1 - chance) * _entropy(estimate.usual)


def _entropy(chance: float) -> float:
    return -chance * log2(chance) - (1 - chance) * log2(1 - chance)

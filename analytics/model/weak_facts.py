"""Which facts are far harder for a child than their other facts."""

from collections.abc import Iterable, Iterator
from math import exp

from msgspec import Struct

from analytics.model.ease import age_offset, item, logit, sigmoid
from analytics.model.learner import OWN_MISSES_KEPT, UNSEEN, Attempt, Learner, Track
from analytics.model.skills import parse_fact
from analytics.model.weakness import Verdict, judge, likelihood_ratio

PRIOR = 0.05
# A weak fact is missed at least this often, and is at least this many logits harder than usual.
WEAK_MISS_RATE = 0.65
WEAK_GAP = 1.0
# However able the child, a finger slips now and then.
MIN_MISS_RATE = 0.06
MAX_MISS_RATE = 0.95
# A hard fact or a young age excuses this many misses. More takes misses on other facts too.
PRESUMED_MISS_RATE = 0.14
# The site asks most about suspect facts, so each fact's weight in the usual rate is capped.
MAX_FACT_WEIGHT = 5.0
# How much evidence it takes to move the child, a strand and a family from what was expected.
PRIOR_WEIGHTS = (0.7, 2.0, 1.5)
# Slips scatter, but a fact learnt wrongly gives the same wrong number again. These are how much
# likelier a wrong number is from a weak fact, if the child has given it before and if not. A habit
# repeats itself too, so only the first few are compared.
SAME_SLIP = 1.5
NEW_SLIP = 0.6
SLIPS_COMPARED = 4
# A right answer this soon after a miss may only repeat the correction, so it counts for less.
ECHO_ANSWERS = 3
ECHO_WEIGHT = 0.5


class WeaknessEstimate(Struct, frozen=True):
    """How likely a fact is to be weak, and how often the child would miss it if not and if so."""

    fact: str
    verdict: Verdict
    usual: float
    weak: float

    @property
    def chance(self) -> float:
        return self.verdict.chance


def estimate_weaknesses(learner: Learner, facts: Iterable[str]) -> list[WeaknessEstimate]:
    """Judge each of `facts`, met or not, against how the child does on all their other facts."""
    found = []
    for fact, usual in _usual_miss_rates(learner, list(facts)).items():
        weak = max(WEAK_MISS_RATE, sigmoid(logit(usual) + WEAK_GAP))
        verdict = _verdict(learner.tracks.get(fact, UNSEEN), usual, weak)
        found.append(WeaknessEstimate(fact, verdict, usual, weak))
    return found


def _verdict(track: Track, usual: float, weak: float) -> Verdict:
    """A child may know a sum when they hear it, and still get it wrong on each turn of their own.

    The computer keeps bringing a suspect fact up, so their checks would bury those misses.
    """
    verdict = judge(track.recent, _ratios(track.recent, usual, weak), prior=PRIOR)
    if verdict.is_open or len(track.own_misses) < OWN_MISSES_KEPT:
        return verdict
    own = judge(track.own_misses, _ratios(track.own_misses, usual, weak), prior=PRIOR)
    if not own.is_open:
        return verdict
    earlier = (miss for miss in track.own_misses if miss.order < track.recent[0].order)
    return Verdict(own.chance, (*earlier, *track.recent))


def _ratios(attempts: Iterable[Attempt], usual: float, weak: float) -> Iterator[float]:
    slips: list[int] = []
    echo_until = 0
    for attempt in attempts:
        answer, ratio = attempt.answer, likelihood_ratio(attempt, usual, weak)
        if answer.right:
            ratio **= ECHO_WEIGHT if attempt.order <= echo_until else 1
        elif answer.given is not None and len(slips) < SLIPS_COMPARED:
            if slips:
                ratio *= SAME_SLIP if answer.given in slips else NEW_SLIP
            slips.append(answer.given)
        echo_until = 0 if answer.right else attempt.order + ECHO_ANSWERS
        yield ratio


def _usual_miss_rates(learner: Learner, facts: list[str]) -> dict[str, float]:
    """How often the child would miss each fact if it were like their others.

    A fact's own answers are left out. Otherwise a child who meets little but 7+5 would seem to be
    poor at adding, and missing 7+5 would be no surprise. The expected odds of a miss are scaled by
    a Mantel-Haenszel odds ratio for the child, then for the strand, then for the family.
    """
    tallies = {
        skill: _tally(learner, skill)
        for skill, track in learner.tracks.items()
        if track.recent and parse_fact(skill)
    }
    start = age_offset(learner.age)
    # `pooled` counts every fact's answers, and `apart` all but the fact's own.
    pooled = {fact: exp(-item(fact).ease - start) for fact in tallies}
    apart = {fact: exp(-item(fact).ease - start) for fact in facts}
    groups = {fact: ("", item(fact).strand, item(fact).family) for fact in pooled | apart}
    for level, prior in enumerate(PRIOR_WEIGHTS):
        totals: dict[str, tuple[float, float]] = {}
        for fact, (missed, right) in tallies.items():
            odds = pooled[fact]
            worse, better = totals.get(groups[fact][level], (prior, prior))
            totals[groups[fact][level]] = (
                worse + missed / (1 + odds),
                better + right * odds / (1 + odds),
            )
        for fact in apart:
            worse, better = totals.get(groups[fact][level], (prior, prior))
            (missed, right), odds = tallies.get(fact, (0.0, 0.0)), pooled.get(fact, 1.0)
            apart[fact] *= (worse - missed / (1 + odds)) / (better - right * odds / (1 + odds))
        for fact in pooled:
            worse, better = totals[groups[fact][level]]
            pooled[fact] *= worse / better
    all_missed = sum(missed for missed, _ in tallies.values())
    all_right = sum(right for _, right in tallies.values())
    rates = {}
    for fact, odds in apart.items():
        missed, right = tallies.get(fact, (0.0, 0.0))
        share_missed = (all_missed - missed) / (all_missed - missed + all_right - right + 1)
        ceiling = min(PRESUMED_MISS_RATE + 4 * share_missed, MAX_MISS_RATE)
        rates[fact] = max(min(odds / (1 + odds), ceiling), MIN_MISS_RATE)
    return rates


def _tally(learner: Learner, fact: str) -> tuple[float, float]:
    missed = right = 0.0
    for attempt in learner.tracks[fact].recent:
        if attempt.answer.right:
            right += attempt.weight
        else:
            missed += attempt.weight
    scale = min(1.0, MAX_FACT_WEIGHT / (missed + right))
    return missed * scale, right * scale

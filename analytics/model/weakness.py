"""Whether a run of answers shows a weakness, and whether it has since been mended."""

import math
from collections.abc import Iterable, Sequence

from msgspec import Struct

from analytics.model.learner import Attempt

OPENS_AT = 0.87
# Far below OPENS_AT, so that one lucky answer does not make a finding come and go.
CLEARS_AT = 0.35
MIN_MISSES = 3
# Between one answer and the next, the chances that a weakness is mended and that one sets in.
RECOVERY_CHANCE = 0.02
LAPSE_CHANCE = 0.001


class Verdict(Struct, frozen=True):
    """The chance of a weakness now, and the answers behind its latest spell, if it had one."""

    chance: float
    evidence: tuple[Attempt, ...] = ()
    mended: bool = False

    @property
    def is_open(self) -> bool:
        return bool(self.evidence) and not self.mended


def judge(attempts: Sequence[Attempt], ratios: Iterable[float], *, prior: float) -> Verdict:
    """Each of `ratios` says how much likelier that attempt is from a child with the weakness."""
    chance, misses, first, is_open = prior, 0, 0, False
    mended: Sequence[Attempt] = ()
    for index, ratio in enumerate(ratios):
        chance = chance * (1 - RECOVERY_CHANCE) + (1 - chance) * LAPSE_CHANCE
        chance = chance * ratio / (chance * ratio + 1 - chance)
        misses += not attempts[index].answer.right
        if chance >= OPENS_AT and misses >= MIN_MISSES:
            is_open = True
        elif is_open and chance < CLEARS_AT:
            mended, first, misses, is_open = attempts[first : index + 1], index + 1, 0, False
    if is_open:
        return Verdict(chance, tuple(attempts[first:]))
    return Verdict(chance, tuple(mended), mended=bool(mended))


def likelihood_ratio(attempt: Attempt, usual: float, weak: float) -> float:
    """How much likelier the attempt is at the `weak` miss rate than at the `usual` one."""
    ratio = (1 - weak) / (1 - usual) if attempt.answer.right else weak / usual
    return math.pow(ratio, attempt.weight)

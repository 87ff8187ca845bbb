"""A sheet of questions on what one child finds hard, with some that they know mixed in."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, cycle, zip_longest
from random import Random
from typing import NamedTuple

from django.utils.translation import gettext as _

from analytics.model import Answer, Named, Status, family_of, parse_fact
from analytics.selectors import Insight
from dashboards.needs import weak_subjects
from games.engine import Question

MAX_SKILLS = 4
QUESTIONS = 24
# A child who is younger than this gets half as many, in larger print.
FULL_SHEET_FROM = 6
# One question in this many is on a secure fact, so that the sheet is not all uphill.
EASY_EVERY = 4
BOX = "_"


class Exercise(NamedTuple):
    # Numbers, signs and a `BOX` to fill.
    parts: tuple[int | str, ...]
    instruction: str = ""


@dataclass(frozen=True)
class Practice:
    # Facts and named skills.
    skills: list[str]
    # If not, the child has no weak ones, and these are some that they are still practising.
    are_weak: bool
    exercises: list[Exercise]

    @property
    def is_short(self) -> bool:
        return len(self.exercises) < QUESTIONS

    @property
    def examples(self) -> list[Question]:
        return [Question.from_fact(skill) for skill in self.skills if parse_fact(skill)]


class NumberPicker:
    """Picks numbers by chance, leaning towards the cards that the child has slipped on."""

    def __init__(self, rng: Random, slips: Iterable[Answer]) -> None:
        self.rng = rng
        self.tricky = [number for slip in slips for number in slip.numbers if number < 10]

    def digits(self, count: int) -> list[int]:
        """All different."""
        leaning = [self.rng.choice(self.tricky) for _draw in range(2)] if self.tricky else []
        first = leaning if self.rng.random() < 0.6 else []
        return list(dict.fromkeys([*first, *self.rng.sample(range(10), 10)]))[:count]


def practice_for(insight: Insight, rng: Random) -> Practice:
    weak = weak_skills(insight)
    skills = (weak or _with_status(insight, Status.PRACTISING, rng))[:MAX_SKILLS]
    if not skills:
        return Practice([], False, [])
    secure = [s for s in _with_status(insight, Status.SECURE, rng) if parse_fact(s)]
    chooser = NumberPicker(rng, [slip for found in insight.findings for slip in found.examples])
    hard = cycle([_exercises(skill, chooser) for skill in skills])
    easy = cycle([_exercises(skill, chooser) for skill in secure])
    # With few skills, more of the sheet is easy, so that one fact does not fill it.
    every = 2 if len(skills) < 3 else EASY_EVERY
    count = QUESTIONS if insight.student.age >= FULL_SHEET_FROM else QUESTIONS // 2
    sources = (easy if secure and n % every == every - 1 else hard for n in range(count))
    return Practice(skills, bool(weak), [next(next(source)) for source in sources])


def weak_skills(insight: Insight) -> list[str]:
    """One from each finding in turn, its latest slip first, then any others that need help."""
    slips = ([slip.skill for slip in reversed(found.examples)] for found in insight.findings)
    in_turn = chain.from_iterable(zip_longest(*map(dict.fromkeys, slips)))
    weak = weak_subjects(insight)
    others = [subject for subject in weak if subject in _NAMED or parse_fact(subject)]
    if not others and not insight.findings:
        # Only a family is red, and none of its facts has enough answers to be.
        others = [s for s in _with_status(insight, Status.PRACTISING) if family_of(s) in weak]
    return list(dict.fromkeys(filter(None, chain(in_turn, others))))


def _with_status(insight: Insight, status: Status, rng: Random | None = None) -> list[str]:
    found = [
        skill
        for skill, theirs in sorted(insight.statuses.items())
        if theirs is status and (skill in _NAMED or parse_fact(skill))
    ]
    return rng.sample(found, len(found)) if rng else found


def _exercises(skill: str, choose: NumberPicker) -> Iterator[Exercise]:
    """Without end. A fact is asked each way round, and with each number missing."""
    fact = parse_fact(skill)
    if fact is None:
        return iter(lambda: _NAMED[skill](choose), None)
    a, b, result = fact.larger, fact.smaller, fact.result
    ways: list[tuple[int | str, ...]] = (
        [(a, "+", b, "=", BOX), (b, "+", a, "=", BOX), (a, "+", BOX, "=", result)]
        if fact.op == "+"
        else [(a, "−", b, "=", BOX), (b, "+", BOX, "=", a), (a, "−", BOX, "=", result)]
    )
    last = (BOX, "+", b, "=", result) if fact.op == "+" else (BOX, "−", b, "=", result)
    return map(Exercise, cycle([*ways, last]))


def _count_on(first: range, step: int) -> Callable[[NumberPicker], Exercise]:
    def exercise(choose: NumberPicker) -> Exercise:
        start = choose.rng.choice(first)
        return Exercise((*range(start, start + 3 * step, step), BOX), _("What comes next?"))

    return exercise


def _compare(choose: NumberPicker, numbers: list[int]) -> Exercise:
    instruction = choose.rng.choice(
        (_("Ring the one that is more."), _("Ring the one that is less."))
    )
    return Exercise(tuple(numbers), instruction)


def _match(choose: NumberPicker) -> Exercise:
    numbers = choose.digits(3)
    return Exercise(
        tuple(choose.rng.sample([*numbers, numbers[0]], 4)), _("Ring the two that match.")
    )


def _two_digits(choose: NumberPicker) -> Exercise:
    a, b = choose.rng.sample(range(1, 10), 2)
    return _compare(choose, [10 * a + b, 10 * b + a])


def _sum(*ranges: range) -> Callable[[NumberPicker], Exercise]:
    def exercise(choose: NumberPicker) -> Exercise:
        return Exercise(
            (" + ".join(str(choose.rng.choice(numbers)) for numbers in ranges), "=", BOX)
        )

    return exercise


_DIGITS = range(1, 10)
_NAMED: dict[str, Callable[[NumberPicker], Exercise]] = {
    Named.MATCHING: _match,
    Named.NAMING: lambda choose: Exercise((*choose.digits(1), BOX), _("Say it, then copy it.")),
    Named.COUNTING_UP: _count_on(range(7), 1),
    Named.COUNTING_DOWN: _count_on(range(3, 10), -1),
    Named.TENS: _count_on(range(0, 70, 10), 10),
    Named.TEENS: _count_on(range(9, 17), 1),
    Named.MORE_OR_LESS: lambda choose: _compare(choose, choose.digits(2)),
    Named.COMPARING: lambda choose: _compare(choose, choose.digits(2)),
    Named.PLACE_VALUE: _two_digits,
    Named.PAIRS_TO_TARGET: lambda choose: Exercise(
        (choose.rng.randrange(1, 8), "+", BOX, "=", choose.rng.randrange(8, 11))
    ),
    Named.ADDING_TEN: _sum(_DIGITS, range(10, 11)),
    Named.THREE_ADDENDS: _sum(_DIGITS, _DIGITS, _DIGITS),
    Named.ADDING_ON: _sum(range(11, 42), _DIGITS),
}

"""The wrong answers that children give. The computer borrows them, and simulated children too."""

from enum import StrEnum

from games.engine import Kind, Question
from games.engine.questions import ARITHMETIC

_TURNED_OVER = {6: 9, 9: 6}


class Slip(StrEnum):
    ONE_TOO_FEW = "one-too-few"
    ONE_TOO_MANY = "one-too-many"
    SAID_THE_GOAL = "said-the-goal"
    OTHER_OPERATION = "other-operation"
    REPEATED_A_CARD = "repeated-a-card"
    FORGOT_THE_TEN = "forgot-the-ten"
    REVERSED_DIGITS = "reversed-digits"
    MIXES_6_AND_9 = "mixes-up-6-and-9"
    MIXES_MORE_AND_LESS = "mixes-up-more-and-less"


def slipped(slip: Slip, question: Question, goal: int | None = None) -> int | None:
    """The wrong answer that this slip gives, or None if it cannot happen here.

    >>> slipped(Slip.REVERSED_DIGITS, Question(Kind.SUM, (7, 5)))
    21
    """
    if slip is Slip.MIXES_6_AND_9:
        said = _misread(question)
    elif slip is Slip.REVERSED_DIGITS:
        said = _reversed(question)
    elif slip is Slip.MIXES_MORE_AND_LESS:
        said = _opposite(question)
    else:
        said = _miscalculated(slip, question, goal) if question.kind in ARITHMETIC else None
    return None if said is None or said < 0 or said == question.truth else said


def _miscalculated(slip: Slip, question: Question, goal: int | None) -> int | None:
    truth, terms = question.truth, question.terms
    match slip:
        case Slip.ONE_TOO_FEW:
            return truth - 1
        case Slip.ONE_TOO_MANY:
            return truth + 1
        case Slip.SAID_THE_GOAL:
            return goal
        case Slip.OTHER_OPERATION if len(terms) == 2:
            return sum(terms) if question.kind is Kind.DIFFERENCE else max(terms) - min(terms)
        case Slip.REPEATED_A_CARD:
            return terms[-1]
        case Slip.FORGOT_THE_TEN if max(truth, *terms) >= 10:
            return abs(truth - 10)
    return None


def _reversed(question: Question) -> int | None:
    tens, ones = divmod(question.truth, 10)
    is_keyed_in = question.kind in ARITHMETIC or question.kind is Kind.NAME
    return 10 * ones + tens if is_keyed_in and 0 < tens < 10 else None


def _opposite(question: Question) -> int | None:
    match question.kind:
        case Kind.DIRECTION:
            return 1 - question.truth
        case Kind.BIGGEST:
            return min(question.terms)
        case Kind.SMALLEST:
            return max(question.terms)
    return None


def _misread(question: Question) -> int | None:
    """The answer, with the first card that shows 6 or 9 read upside down."""
    terms = list(question.terms)
    # A running total and a target are not cards, and a judgement must name a number on show.
    cards = {Kind.ADD_ON: 0, Kind.FITS: 0, Kind.BIGGEST: 0, Kind.SMALLEST: 0, Kind.DIRECTION: 0}
    for index, number in enumerate(terms[: cards.get(question.kind, 2)]):
        if number % 10 in _TURNED_OVER:
            terms[index] += _TURNED_OVER[number % 10] - number % 10
            return abs(Question(question.kind, tuple(terms)).truth)
    return None

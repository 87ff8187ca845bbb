"""A question in words and as a row of cards and signs, asked or answered."""

from collections.abc import Sequence
from functools import reduce

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.engine import Kind, Question
from games.engine.questions import ARITHMETIC
from games.table.faces import numeral
from games.table.phrases import Say
from games.table.scenes import Token
from games.table.speech import Line, number_line

BLANK = Token("blank")
HIDDEN = Token("tile hidden", "?")


def card(number: int) -> Token:
    return Token("tile", faces=(numeral(number),))


def sign(text: str) -> Token:
    return Token("sign", text)


def separate(tokens: Sequence[Token], separator: str | None = None) -> tuple[Token, ...]:
    """Numbers with no sign between them, set so that 2 and 0 do not read as 20."""
    separator = separator or _("and")
    return (*tokens[:1], *(replace(token, separator=separator) for token in tokens[1:]))


def equation(question: Question, answer: Token = BLANK) -> tuple[Token, ...]:
    operator = sign("−" if question.kind is Kind.DIFFERENCE else "+")
    terms = [token for term in question.terms for token in (operator, card(term))]
    return (*terms[1:], sign("="), answer)


def wording(question: Question) -> Line:
    """Such as "7 plus 5"."""
    phrase = Say.DIFFERENCE if question.kind is Kind.DIFFERENCE else Say.SUM
    return reduce(lambda a, b: phrase(a=a, b=b), map(number_line, question.terms))


def asking(question: Question) -> Line:
    return Say.ASK(fact=wording(question))


def true_row(question: Question) -> tuple[Token, ...]:
    terms = question.terms
    if question.kind in (Kind.MAKES, Kind.FITS):
        question = Question(Kind.SUM, terms[:2])
    if question.kind in ARITHMETIC:
        return equation(question, Token("answer true", str(question.truth)))
    if question.kind is Kind.DIRECTION:
        return (card(terms[0]), sign(">" if question.truth else "<"), card(terms[1]))
    return () if question.kind is Kind.EQUAL else (Token("answer true", str(question.truth)),)


def true_line(question: Question) -> Line:
    terms, truth = question.terms, question.truth
    match question.kind:
        case Kind.MAKES:
            return true_line(Question(Kind.SUM, terms[:2]))
        case Kind.FITS:
            verdict = Say.FITS() if truth else Say.PAST_TARGET(n=terms[2])
            return true_line(Question(Kind.SUM, terms[:2])) + verdict
        case Kind.EQUAL:
            return _sameness(question)
        case Kind.DIRECTION:
            return (Say.MORE_THAN if truth else Say.LESS_THAN)(a=terms[0], b=terms[1])
        case Kind.NEXT | Kind.NAME | Kind.BIGGEST | Kind.SMALLEST:
            return _NAMING[question.kind](n=truth)
    return Say.FACT(fact=wording(question), n=truth)


def _sameness(question: Question) -> Line:
    first, second, *goal = question.terms
    if first != second:
        return Say.NOT_SAME()
    if not goal:
        return Say.SAME()
    return Say.BOTH_GOAL() if question.truth else Say.NOT_GOAL(n=goal[0])


_NAMING = {
    Kind.NEXT: Say.NEEDED,
    Kind.NAME: Say.NAME,
    Kind.BIGGEST: Say.BIGGEST,
    Kind.SMALLEST: Say.SMALLEST,
}

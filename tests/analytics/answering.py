"""Short ways to write down a child's answers."""

from analytics.model import Answer, Learner, findings, fold, parse_fact
from analytics.model.skills import SUMS

OTHER_SUMS = [fact for fact in SUMS if fact != "7+5"]


def said(fact, given, **details):
    return Answer(fact, given == parse_fact(fact).result, given, **details)


def right(fact, **details):
    return said(fact, parse_fact(fact).result, **details)


def out_by(error, fact, **details):
    return said(fact, parse_fact(fact).result + error, **details)


TWENTY_RIGHT = [right(fact) for fact in OTHER_SUMS[10:50:2]]


def after(answers, age=7):
    return fold(Learner(age=age), answers)


def found(answers, kind=None, age=7):
    """The subjects of the open findings."""
    return [
        finding.subject
        for finding in findings(after(answers, age))
        if not finding.mended and kind in (None, finding.kind)
    ]

"""The answers behind a finding."""

from collections import Counter
from collections.abc import Hashable

from analytics import model
from analytics.selectors import answers_behind
from school.models import User


def evidence_of(student: User, finding: model.Finding) -> dict[int, bool]:
    """The ids of just the answers that it weighed, each with whether it is one of the examples.

    A finding knows its answers by their times, which another answer can share.
    """
    weighed, examples = Counter(map(_key, finding.evidence)), Counter(map(_key, finding.examples))
    found = {}
    for row in answers_behind(student, finding):
        key = _key(row.evidence)
        if weighed[key] > 0:
            found[row.pk] = examples[key] > 0
            weighed[key] -= 1
            examples[key] -= 1
    return found


def _key(answer: model.Answer) -> Hashable:
    return answer.at, answer.skill, answer.source, answer.right, answer.given, answer.goal

"""Who might play together, and who might be taught together."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from statistics import fmean

from analytics import wording
from analytics.model import Kind, predict
from analytics.model.skills import SUMS
from analytics.selectors import Insight
from school.models import User

LARGEST_GROUP = 6


@dataclass(frozen=True)
class Group:
    kind: Kind
    subject: str
    students: list[User]

    @property
    def title(self) -> str:
        return wording.title(self.kind, self.subject)

    @property
    def idea(self) -> str:
        return wording.teaching_idea(self.subject)


def strength(insight: Insight) -> float:
    """The child's chance of getting a sum of two cards right."""
    return fmean(predict(insight.learner, fact) for fact in SUMS)


def partners(insights: Iterable[Insight]) -> list[list[User]]:
    """Pairs of like strength, with one three if the number of children is odd.

    They come in order of name, so that the list is not a ranking.
    """
    ranked = sorted(insights, key=strength)
    tables = _share_out([insight.student for insight in ranked], max(1, len(ranked) // 2))
    return sorted((sorted(table, key=str) for table in tables), key=lambda table: str(table[0]))


def small_groups(insights: Iterable[Insight]) -> list[Group]:
    """Two to six children who share an open finding, the commonest finding first."""
    sharing: defaultdict[tuple[Kind, str], list[User]] = defaultdict(list)
    for insight in insights:
        for finding in insight.findings:
            sharing[finding.kind, finding.subject].append(insight.student)
    return [
        Group(kind, subject, group)
        for (kind, subject), students in sorted(sharing.items(), key=lambda item: -len(item[1]))
        if len(students) > 1
        for group in _share_out(students, ceil(len(students) / LARGEST_GROUP))
    ]


def _share_out(students: list[User], parts: int) -> list[list[User]]:
    """Neighbours stay together, and the parts differ in size by one at most."""
    cuts = [len(students) * part // parts for part in range(parts + 1)]
    return [students[start:end] for start, end in pairwise(cuts) if start < end]

"""Reading the analysis. Callers pass children whom `school.access` has let the user see.

However many children a function is given, it makes the same number of queries.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any

import msgspec
from django.db.models import OuterRef, QuerySet, Subquery, TextField
from django.db.models.functions import Cast, Coalesce
from django.utils import timezone

from analytics.model import Finding, Kind, Learner, Status
from analytics.model.pace import slow_facts
from analytics.models import Answer, Profile
from analytics.reading import unread
from common.prepared import prepared
from games.models import Match, Move, Seat
from school.models import User

# Longer than the gap between two sweeps.
BEHIND_AFTER = timedelta(seconds=30)


class Insight:
    """What the analysis says of one child. Each part is decoded when it is first used."""

    def __init__(self, student: User, profile: Profile | None, findings: str = "{}") -> None:
        self.student = student
        self._profile = profile or Profile()
        self._groups = msgspec.json.decode(findings, type=dict[str, msgspec.Raw])
        self.answers = self._profile.answers
        self.last_answer_at = self._profile.last_answer_at

    @cached_property
    def learner(self) -> Learner:
        return self._profile.learner or Learner(age=self.student.age)

    @cached_property
    def statuses(self) -> dict[str, Status]:
        """By fact, family or named skill. One that is absent is not seen."""
        return {subject: Status(status) for subject, status in self._profile.statuses.items()}

    def status(self, subject: str) -> Status:
        return self.statuses.get(subject, Status.NOT_SEEN)

    @cached_property
    def findings(self) -> list[Finding]:
        """Those that are open and not dismissed: facts, then families, skills and patterns."""
        return self._findings("open")

    @cached_property
    def dismissed(self) -> list[Finding]:
        return self._findings("dismissed")

    @cached_property
    def mended(self) -> list[Finding]:
        return self._findings("mended")

    def finding(self, subject: str) -> Finding | None:
        every = (*self.findings, *self.dismissed, *self.mended)
        return next((finding for finding in every if finding.subject == subject), None)

    @property
    def often_missed(self) -> list[str]:
        return [finding.subject for finding in self.findings if finding.kind is Kind.FACT]

    @property
    def patterns(self) -> list[str]:
        return [finding.subject for finding in self.findings if finding.kind is Kind.PATTERN]

    @property
    def slow_facts(self) -> list[str]:
        return slow_facts(self.learner)

    def _findings(self, group: str) -> list[Finding]:
        return msgspec.json.decode(self._groups.get(group, b"[]"), type=list[Finding])


def insights_of(students: Iterable[User]) -> dict[int, Insight]:
    """By the child's primary key, in the order given."""
    students = list(students)
    found = {row.pk: (row, row.text) for row in _profiles([student.pk for student in students])}
    return {child.pk: Insight(child, *found.get(child.pk, (None, "{}"))) for child in students}


@prepared
def _profiles(students: Collection[int]) -> QuerySet[Any]:
    # A class's findings are much of a page's time, so they come as text and are decoded as needed.
    profiles = Profile.objects.filter(pk__in=students).defer("findings", "diary")
    return profiles.annotate(text=Cast("findings", TextField()))


def insight_of(student: User) -> Insight:
    return insights_of([student])[student.pk]


def learner_of(student: User) -> Learner:
    return insight_of(student).learner


def answers_of(student: User, skills: Collection[str] | None = None) -> QuerySet[Answer]:
    """The latest first."""
    answers = Answer.objects.filter(student=student).reverse()
    return answers if skills is None else answers.filter(skill__in=skills)


def answers_behind(student: User, finding: Finding) -> QuerySet[Answer]:
    """The rows of a finding's evidence, which lead to their matches."""
    times = [datetime.fromtimestamp(answer.at, UTC) for answer in finding.evidence if answer.at]
    return answers_of(student, {answer.skill for answer in finding.evidence}).filter(at__in=times)


@dataclass(frozen=True)
class Backlog:
    # The time of the oldest move that waits for the worker.
    since: datetime | None
    # Matches whose analysis raised an error. The server's log says why.
    failed: int

    @property
    def is_behind(self) -> bool:
        return self.since is not None and abs(timezone.now() - self.since) > BEHIND_AFTER


def backlog(students: Iterable[User], *, latest: int | None = None) -> Backlog:
    """What the analysis has yet to take in of these children's play.

    A page that must be quick can look at only the `latest` seats that they took.
    """
    seats = Seat.objects.filter(player__in=students)
    if latest:
        seats = Seat.objects.filter(pk__in=seats.order_by("-pk").values("pk")[:latest])
    first_unread = Move.objects.filter(
        match=OuterRef("pk"), number=Coalesce(OuterRef("cursor__read_to"), 0) + 1
    )
    waiting = list(
        unread(Match.objects.filter(pk__in=seats.values("match")))
        .annotate(since=Subquery(first_unread.values("at")))
        .values_list("since", "cursor__has_failed")
    )
    return Backlog(
        min((since for since, has_failed in waiting if not has_failed), default=None),
        sum(bool(has_failed) for _, has_failed in waiting),
    )

"""The tables that can be exported. Their headings are for programs, so they are not translated."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from django.db.models import F, QuerySet
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from analytics.measures import days
from analytics.model import Named, parse_fact
from analytics.models import Answer
from analytics.selectors import insights_of
from analytics.wording import title
from dashboards.dates import Span
from dashboards.exports.spreadsheets import Row
from games.models import Move, Seat
from school.models import User

# Each query is for one child or a few, so that none stays open while a slow download goes on.
BATCH_CHILDREN = 35


@dataclass(frozen=True)
class Scope:
    """Whose records, and of which days. The time zone is fixed here, as rows are made later."""

    students: Sequence[User]
    span: Span
    moments: tuple[datetime, datetime]
    zone: ZoneInfo

    def answers_of(self, student: User) -> QuerySet[Answer]:
        return Answer.objects.filter(days(self.span.since, self.span.until), student=student)

    def written(self, at: datetime) -> str:
        return at.astimezone(self.zone).isoformat(timespec="milliseconds")


@dataclass(frozen=True)
class ExportTable:
    name: StrOrPromise
    about: StrOrPromise
    header: tuple[str, ...]
    rows: Callable[[Scope], Iterator[Row]]


def _summary(scope: Scope) -> Iterator[Row]:
    for start in range(0, len(scope.students), BATCH_CHILDREN):
        insights = insights_of(scope.students[start : start + BATCH_CHILDREN])
        # pandas holds 50 MB, which a web process need not until someone asks for this.
        from analytics.reports import class_report

        counts = class_report(insights.values(), since=scope.span.since, until=scope.span.until)
        for insight, figures in zip(insights.values(), counts.to_numpy().tolist(), strict=True):
            student = insight.student
            found = "; ".join(title(finding.kind, finding.subject) for finding in insight.findings)
            yield (student.username, student.name, student.age, *figures, found)


def _fact_answers(scope: Scope) -> Iterator[Row]:
    for student in scope.students:
        for answer in scope.answers_of(student).exclude(skill__in=list(Named)):
            fact = parse_fact(answer.skill)
            assert fact is not None
            asked = (fact.larger, fact.op, fact.smaller)
            yield (
                student.username,
                student.name,
                *asked,
                *_outcome(scope, answer),
                answer.goal,
                student.age_on(answer.day),
            )


def _other_answers(scope: Scope) -> Iterator[Row]:
    for student in scope.students:
        for answer in scope.answers_of(student).filter(skill__in=list(Named)):
            asked = (answer.skill, " ".join(map(str, answer.numbers)), answer.truth)
            yield (student.username, student.name, *asked, *_outcome(scope, answer))


_OUTCOME = ("given", "correct", "source", "claim", "at", "seconds", "match")


def _outcome(scope: Scope, answer: Answer) -> Row:
    seconds = answer.seconds and round(answer.seconds, 1)
    how = (answer.given, int(answer.right), answer.source, answer.claim)
    return (*how, scope.written(answer.at), seconds, str(answer.match_id))


def _moves(scope: Scope) -> Iterator[Row]:
    """A match is listed once. A player outside the scope is a seat with no name."""
    named = {student.pk: student.username for student in scope.students}
    listed = set()
    for student in scope.students:
        seats = student.seats.played().filter(match__started_at__range=scope.moments)
        for pk, game in seats.order_by("match__started_at").values_list("match", F("match__game")):
            if pk in listed:
                continue
            listed.add(pk)
            players: dict[int | None, int] = dict(
                Seat.objects.filter(match=pk).values_list("number", "player")
            )
            log = Move.objects.filter(match=pk).values_list(
                "number", "at", "kind", "actor", "seat", "verb", "value"
            )
            for number, at, kind, actor, seat, *move in log:
                learner = named.get(players[seat]) if actor == Move.Actor.CHILD else None
                yield (str(pk), game, number, scope.written(at), kind, actor, seat, learner, *move)


TABLES = {
    "summary": ExportTable(
        _("Summary"),
        _("A row for each child: answers, how many skills are secure, and findings."),
        (
            "learner",
            "name",
            "age",
            "days",
            "answers",
            "right",
            "secure",
            "practising",
            "needs_help",
            "findings",
        ),
        _summary,
    ),
    "answers": ExportTable(
        _("Answers to sums and differences"),
        _("A row for each answer. The command “flipsum analyse” reads this file."),
        ("learner", "name", "a", "op", "b", *_OUTCOME, "goal", "age"),
        _fact_answers,
    ),
    "other-answers": ExportTable(
        _("Other answers"),
        _("Matching, counting, comparing, three cards and running totals."),
        ("learner", "name", "skill", "numbers", "truth", *_OUTCOME),
        _other_answers,
    ),
    "moves": ExportTable(
        _("Moves"),
        _("Every flip, announcement and protest."),
        ("match", "game", "number", "at", "kind", "actor", "seat", "learner", "verb", "value"),
        _moves,
    ),
}

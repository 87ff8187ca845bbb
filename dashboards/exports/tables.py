"""The tables that can be exported. Their headings are for programs, so they are not translated."""

from collections.abc import Iterator, Sequence
from itertools import chain

from django.db.models import F
from django.utils.translation import gettext_lazy as _

from analytics.minutes import time_of
from analytics.model import Finding, Fluency, Named, parse_fact
from analytics.models import Answer
from analytics.wording import title
from dashboards.exports.children import with_children
from dashboards.exports.growth import GROWTH_TABLES
from dashboards.exports.scope import ExportTable, Scope
from dashboards.exports.spreadsheets import Row
from dashboards.matches.selectors import played_rounds
from dashboards.minutes import in_minutes
from games.models import Move, Seat
from tutoring.rounds.selectors import turns_of


def _summary(scope: Scope) -> Iterator[Row]:
    dates = {"since": scope.span.since, "until": scope.span.until}
    for insights in scope.insights():
        # pandas holds 50 MB, which a web process need not until someone asks for this.
        from analytics.reports import class_report

        counts = class_report(insights, **dates)
        time = time_of((insight.student for insight in insights), **dates)
        for insight, figures in zip(insights, counts.to_numpy().tolist(), strict=True):
            student = insight.student
            levels = list(insight.fluency.values())
            yield (
                student.username,
                student.name,
                student.age,
                *figures,
                _titles(insight.findings),
                _titles(insight.mended),
                levels.count(Fluency.RECALLED),
                levels.count(Fluency.WORKED_OUT),
                *in_minutes(time[student.pk]).values(),
            )


def _titles(findings: Sequence[Finding]) -> str:
    return "; ".join(title(finding.kind, finding.subject) for finding in findings)


def _facts(scope: Scope) -> Iterator[Row]:
    for insight in chain.from_iterable(scope.insights()):
        student = insight.student
        for key, status in sorted(insight.statuses.items()):
            if fact := parse_fact(key):
                fluency = insight.fluency.get(key)
                verdicts = (status.value, fluency.value if fluency else None)
                yield (
                    student.username,
                    student.name,
                    fact.larger,
                    fact.op,
                    fact.smaller,
                    *verdicts,
                )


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
                _timed_by(answer),
            )


def _other_answers(scope: Scope) -> Iterator[Row]:
    for student in scope.students:
        for answer in scope.answers_of(student).filter(skill__in=list(Named)):
            asked = (answer.skill, " ".join(map(str, answer.numbers)), answer.truth)
            yield (
                student.username,
                student.name,
                *asked,
                *_outcome(scope, answer),
                _timed_by(answer),
            )


_OUTCOME = ("given", "correct", "source", "claim", "at", "seconds", "match")


def _outcome(scope: Scope, answer: Answer) -> Row:
    seconds = answer.seconds and round(answer.seconds, 1)
    how = (answer.given, int(answer.right), answer.source, answer.claim)
    # In full, as `flipsum analyse` takes two like answers at one time to be the same one.
    return (*how, scope.written(answer.at, "microseconds"), seconds, str(answer.match_id))


def _timed_by(answer: Answer) -> str | None:
    if answer.seconds is None:
        return None
    return "server" if answer.is_roughly_timed else "device"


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
                "number", "at", "kind", "actor", "seat", "verb", "value", "seconds"
            )
            for number, at, kind, actor, seat, *move in log:
                learner = named.get(players[seat]) if actor == Move.Actor.CHILD else None
                yield (str(pk), game, number, scope.written(at), kind, actor, seat, learner, *move)


def _rounds(scope: Scope) -> Iterator[Row]:
    """A table of their own, as a program that reads the moves expects a game on every row."""
    for student in scope.students:
        rounds = played_rounds().filter(student=student, match__started_at__range=scope.moments)
        for each in rounds.select_related("match").order_by("match__started_at"):
            for turn in turns_of(each):
                if turn.given is None:
                    continue
                question = turn.question
                yield (
                    student.username,
                    student.name,
                    str(each.pk),
                    turn.number,
                    turn.role.value,
                    turn.skill,
                    turn.strategy.value if turn.strategy else None,
                    question.kind.value,
                    " ".join(map(str, question.terms)),
                    question.truth,
                    turn.given,
                    int(turn.is_right),
                    scope.written(turn.at),
                    turn.seconds,
                    each.kind,
                )


_TABLES = {
    "summary": ExportTable(
        _("Summary"),
        _("A row for each child: answers, how many skills are secure, findings and minutes."),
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
            "mended",
            "recalled",
            "worked_out",
            "game_minutes",
            "practice_minutes",
        ),
        _summary,
    ),
    "facts": ExportTable(
        _("Facts today"),
        _("A row for each fact that a child has met: its status, and whether they recall it."),
        ("learner", "name", "a", "op", "b", "status", "fluency"),
        _facts,
    ),
    "answers": ExportTable(
        _("Answers to sums and differences"),
        _("A row for each answer. The command “flipsum analyse” reads this file."),
        ("learner", "name", "a", "op", "b", *_OUTCOME, "goal", "age", "timed_by"),
        _fact_answers,
    ),
    "other-answers": ExportTable(
        _("Other answers"),
        _("Matching, counting, comparing, three cards and running totals."),
        ("learner", "name", "skill", "numbers", "truth", *_OUTCOME, "timed_by"),
        _other_answers,
    ),
    "moves": ExportTable(
        _("Moves"),
        _("Every flip, announcement and protest."),
        (
            *("match", "game", "number", "at", "kind", "actor", "seat", "learner"),
            *("verb", "value", "seconds"),
        ),
        _moves,
    ),
    "rounds": ExportTable(
        _("Rounds"),
        _("Every answer in practice, check-ups and weekly checks, with each strategy’s steps."),
        (
            *("learner", "name", "round", "number", "role", "skill", "strategy"),
            *("kind", "terms", "truth", "given", "correct", "at", "seconds", "round_kind"),
        ),
        _rounds,
    ),
    **GROWTH_TABLES,
}
TABLES = {key: with_children(table) for key, table in _TABLES.items()}

"""An answer writes little, and the model that is read is the one that all the answers give."""

from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from analytics import folding, model, services
from analytics.models import Answer, LearnerSnapshot
from analytics.reading import read_matches
from analytics.selectors import daily_counts_of, insight_of
from games.engine import Question
from games.models import Match
from games.services import log_second_look
from tests.analytics.playing import KNOWN, MISSES, answer


def analyse(child, *sums):
    services.analyse_matches(match_ids=[answer(child, *sums).pk])


def check_against_all_answers(child):
    rows = list(Answer.objects.filter(student=child))
    insight = insight_of(child)
    assert insight.learner == model.fold(model.Learner(age=child.age), (a.evidence for a in rows))
    assert (insight.answers, insight.last_answer_at) == (len(rows), rows[-1].at)
    days = [row.day.toordinal() for row in rows]
    counted = daily_counts_of(child.school)[child.pk]
    assert [(day.ordinal, day.answers) for day in counted] == [
        (day, days.count(day)) for day in sorted(set(days))
    ]


def test_the_model_is_whole_between_snapshots_and_across_days(child, monkeypatch):
    monkeypatch.setattr(folding, "SNAPSHOT_ANSWERS", 5)
    start, snapshots = timezone.now(), set()
    for step in range(8):
        with time_machine.travel(start + timedelta(hours=9 * step)):
            analyse(child, KNOWN[step], MISSES[0])
        check_against_all_answers(child)
        snapshots.add(LearnerSnapshot.objects.get().at)
    assert len(snapshots) == 3


def test_an_answer_that_changes_no_finding_writes_nothing_large(child):
    match = answer(child, *KNOWN, *MISSES)
    services.analyse_now()
    log_second_look(match=match, seat=0, question=Question.from_fact("5+0"), given=5, key="more")

    with CaptureQueriesContext(connection) as queries:
        services.analyse_matches(match_ids=[match.pk])
    statements = (query["sql"].split('"') for query in queries)
    written = {sql[1] for sql in statements if "INSERT" in sql[0] or "UPDATE" in sql[0]}
    assert written == {"analytics_answer", "analytics_cursor", "analytics_profile"}


def test_answers_dated_in_the_future_do_not_make_each_new_one_start_again(child, monkeypatch):
    analyse(child, *KNOWN)
    with time_machine.travel(timezone.now() + timedelta(days=30)):
        analyse(child, *KNOWN * 3)
    analyse(child, MISSES[0])

    monkeypatch.setattr(folding, "from_scratch", lambda _: pytest.fail("It started again"))
    analyse(child, MISSES[0])
    check_against_all_answers(child)


def test_a_fold_that_new_answers_overtake_is_done_again(child, monkeypatch):
    fold_all, later = folding._fold_all, [MISSES]

    def overtaken(student_ids):
        results = fold_all(student_ids)
        if later:
            answer(child, *later.pop())
            read_matches(Match.objects.all())
        return results

    monkeypatch.setattr(folding, "_fold_all", overtaken)
    analyse(child, *KNOWN)
    assert insight_of(child).often_missed == ["7+5"]
    check_against_all_answers(child)

from datetime import timedelta

import pytest
from django.utils import timezone

from analytics import services
from analytics.grouping import partners, small_groups
from analytics.measures import Share, measures_of
from analytics.reports import class_report
from analytics.selectors import backlog, insights_of
from games.services import create_match
from tests.analytics.playing import KNOWN, MISSES, answer, move


@pytest.fixture
def children(make_child):
    ana, bo, cy, di, ed = (make_child(username=name) for name in ("ana", "bo", "cy", "di", "ed"))
    answer(ana, *KNOWN, *MISSES)
    answer(cy, *KNOWN, *MISSES)
    answer(bo, *[(a, b, 30 + a) for a, b, _ in KNOWN])
    services.analyse_now()
    return [ana, bo, cy, di, ed]


def test_a_whole_class_is_read_in_seven_queries(children, django_assert_num_queries):
    with django_assert_num_queries(7):
        insights = insights_of(children).values()
        partners(insights), small_groups(insights), class_report(insights)
        measures_of(children), backlog(children)


def test_the_class_report(children):
    report = class_report(insights_of(children).values())
    assert report.index.tolist() == [child.pk for child in children]
    ana, di = report.loc[children[0].pk], report.loc[children[3].pk]
    assert ana[["days", "answers", "right", "needs-help"]].tolist() == [1, 25, 20, 1]
    assert di.tolist() == [0] * 6


def test_a_report_of_no_answers_is_empty(children):
    later = timezone.localdate() + timedelta(days=2)
    assert class_report(insights_of(children).values(), since=later)["answers"].sum() == 0
    assert class_report([]).empty


def test_partners_are_of_like_strength_and_groups_share_a_finding(children):
    ana, bo, cy, di, _ = children
    services.analyse_matches(match_ids=[answer(di, *[(a, b, 40 + b) for a, b, _ in KNOWN[:9]]).pk])
    insights = insights_of(children[:4]).values()
    assert partners(insights) == [[ana, cy], [bo, di]]
    assert sorted(map(len, partners(insights_of(children).values()))) == [2, 3]
    assert [(g.title, g.students) for g in small_groups(insights)] == [
        ("often misses 7+5", [ana, cy])
    ]


def test_accepting_is_measured_as_checking_and_not_as_knowledge(make_child):
    bluffer, nodder = make_child(), make_child()
    match = create_match(game="adding", options={}, players=[bluffer, nodder])
    move(match, 0, "goal", 1)
    move(match, 1, "goal", 2)
    for _ in range(5):
        for step in ((0, "flip", 0), (0, "flip", 1), (0, "announce", 99), (1, "accept")):
            move(match, *step)
        move(match, 1, "change_goal", match.position.state.unchosen(range(19))[0])
    services.analyse_now()
    measures = measures_of([bluffer, nodder])
    assert measures[bluffer.pk].knowledge == Share(0, 5)
    assert (measures[nodder.pk].knowledge, measures[nodder.pk].caught) == (Share(), Share(0, 5))
    assert measures[nodder.pk].accepts_everything
    assert measures[nodder.pk].strategy.tries == 6

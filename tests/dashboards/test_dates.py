from datetime import UTC, date, datetime, timedelta

import pytest
import time_machine

from analytics.services import analyse_now
from dashboards.child.charts import BOTTOM, TOP, charts_of
from dashboards.child.progress import MAX_PERIODS, progress_of
from dashboards.dates import Span
from tests.analytics.playing import KNOWN, answer
from tests.dashboards.teaching import class_pages, student_pages, url, words


def answer_at(moment, child, *sums):
    with time_machine.travel(moment, tick=False):
        answer(child, *sums)
    analyse_now()


def test_days_and_times_are_the_schools(desk, child, school):
    school.time_zone = "Pacific/Auckland"
    school.save()
    answer_at(datetime(2024, 3, 4, 20, 30, tzinfo=UTC), child, (7, 5, 11))
    for tab in ("student-answers", "student-matches"):
        fourth, fifth = (
            words(desk.get(url(tab, "ana"), {"since": day, "until": day}))
            for day in ("2024-03-04", "2024-03-05")
        )
        assert "5 Mar 2024, 09:30" in fifth
        assert "09:30" not in fourth


@pytest.mark.parametrize(
    ("asked", "field", "cause"),
    [
        ({"since": "2024-03-05", "until": "2024-03-01"}, "since", "first day is after the last"),
        ({"since": "2024-02-30"}, "since", "Enter a valid date"),
        ({"until": "9999-12-31"}, "until", "less than or equal to 2200-01-01"),
    ],
)
def test_wrong_dates_are_kept_and_marked(desk, child, school_class, asked, field, cause):
    response = desk.get(url("class", school_class.pk), asked)
    assert cause in words(response)
    shown = str(response.context["span"].form[field])
    assert 'aria-invalid="true"' in shown
    assert asked[field] in shown
    assert shown in response.text


@pytest.mark.parametrize(
    "asked",
    [{"since": ""}, {"since": "2000-01-01", "until": "2200-01-01"}, {"until": "2000-01-01"}],
)
def test_every_page_takes_the_widest_and_the_emptiest_dates(desk, child, school_class, asked):
    answer_at(datetime(2024, 3, 4, tzinfo=UTC), child, *KNOWN)
    for page in (class_pages(school_class) | student_pages(child)).values():
        assert desk.get(page, asked).status_code == 200


def test_a_fact_is_proven_on_its_second_day_even_if_the_first_is_before_the_span(child):
    for day, right in ((1, 5), (4, 3), (6, 5)):
        sums = [(9, b, 9 + b if b < right else 0) for b in range(5)]
        answer_at(datetime(2024, 3, day, 9, tzinfo=UTC), child, *sums)
    periods = progress_of(child, Span(date(2024, 3, 2), date(2024, 3, 31)))
    assert [(p.share.percent, p.proven) for p in periods] == [(60, 3), (None, 3), (100, 5)]
    proven, right = charts_of(periods)
    assert [point.text for point in right.points] == ["4 Mar 2024: 60%", "6 Mar 2024: 100%"]
    assert right.points[-1].y == TOP
    assert proven.points[-1].y == (TOP + BOTTOM) // 2


def test_years_of_play_fit_on_one_chart_and_lose_no_answer(child):
    for weeks in range(0, 150, 30):
        answer_at(datetime(2021, 1, 1, tzinfo=UTC) + timedelta(weeks=weeks), child, *KNOWN[:5])
    periods = progress_of(child, Span(None, date(2024, 12, 31)))
    assert len(periods) <= MAX_PERIODS
    assert sum(period.share.tries for period in periods) == 25

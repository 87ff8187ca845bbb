"""What a page says in words agrees with the cells beside them."""

import re

import pytest

from analytics.insights import Insight
from analytics.model import Status
from analytics.services import analyse_now, dismiss
from tests.analytics.playing import KNOWN, answer
from tests.dashboards.pages import having, text, tree
from tests.dashboards.teaching import links, misses_seven_and_five, student_pages, url, words


@pytest.fixture
def with_statuses(child, monkeypatch):
    """Ana has played enough to judge, has no finding, and has just these statuses."""

    def give(statuses):
        answer(child, *KNOWN)
        analyse_now()
        monkeypatch.setattr(Insight, "statuses", statuses)

    return give


@pytest.mark.parametrize("subject", ["7+5", "counting-down", "making-ten"])
def test_a_red_cell_with_no_finding_needs_help_everywhere(
    desk, teacher, school, school_class, with_statuses, subject
):
    with_statuses({"8+5": Status.PRACTISING, subject: Status.NEEDS_HELP})
    teacher.classes_taught.create(school=school, name="Elm")
    overview = words(desk.get(url("class", school_class.pk)))
    assert "1 needs help" in overview
    assert "0 ready to move on" in overview
    assert "Ana needs help with" in overview
    assert "Ana needs help with" in words(desk.get(url("classes")))
    assert "Nothing stands out" not in words(desk.get(url("student", "ana")))
    assert "Needs help with" in words(desk.get(url("student-sheet", "ana", "report")))
    assert "Ana" in words(desk.get(url("class-sheets", school_class.pk, "practice")))


def test_a_dismissed_finding_is_neither_listed_nor_sent_home_in_red(
    desk, child, teacher, school_class, monkeypatch
):
    misses_seven_and_five(child)
    dismiss(student=child, subject="7+5", by=teacher)
    analyse_now()
    red = dict.fromkeys(["7+5", "making-ten"], Status.NEEDS_HELP)
    monkeypatch.setattr(Insight, "statuses", red)
    assert "0 need help" in words(desk.get(url("class", school_class.pk)))
    report = tree(desk.get(url("student-sheet", "ana", "report")))
    assert "Nothing stands out as hard" in text(report)
    assert having(having(report, "small-grids")[0], "needs-help") == []


def test_secure_facts_are_going_well_before_a_whole_skill_is(desk, with_statuses):
    with_statuses({"7+5": Status.SECURE})
    report = words(desk.get(url("student-sheet", "ana", "report")))
    assert re.search(r"Going well as of [\w ]+ ✓ 7\+5", report)
    assert "None has got there yet" not in report


def test_nothing_is_counted_out_of_none(desk, child):
    for page in student_pages(child).values():
        assert not re.search(r"\bof 0\b", words(desk.get(page))), page


def test_one_of_a_thing_is_singular(client, administrator, child, school_class):
    answer(child, (1, 1, 2))
    analyse_now()
    client.force_login(administrator)
    pages = [url("school-overview"), url("class", school_class.pk), *student_pages(child).values()]
    for page in pages:
        assert not re.search(r"(?<![\d.+−])1 (days|answers|matches|slips)", words(client.get(page)))
    assert "1 day of play each 1 answer each" in words(client.get(url("school-overview")))


def test_chosen_dates_follow_the_teacher_to_a_child_and_back(desk, child, school_class):
    misses_seven_and_five(child)
    dates = "?since=2024-03-01&until=2200-01-01"
    of_class, of_child = url("class", school_class.pk), url("student", "ana")
    finding, facts = url("finding", "ana", "7+5"), url("student-facts", "ana")
    assert {of_child + dates, finding + dates, facts + dates} <= links(desk.get(of_class + dates))
    for page in (of_child, finding):
        assert of_class + dates in links(desk.get(page + dates))
    assert of_child in links(desk.get(of_class))

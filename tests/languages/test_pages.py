"""Staff pages, read in another language."""

import re
from datetime import date

import pytest
from django.urls import reverse
from django.utils import translation

from dashboards.dates import Span
from games.engine import CATALOGUE
from tests.analytics.playing import play
from tests.dashboards.pages import tree
from tests.dashboards.practising import practise
from tests.dashboards.teaching import class_pages, misses_seven_and_five, student_pages, url, words
from tests.tutoring.check_ups.taking import check_up, weekly_check
from tutoring.controls import settings_for
from tutoring.sequences.services import add_ready_sequences
from tutoring.support.services import start_group

ENGLISH = re.compile(r"\b(the|and|of|to|is|are|for|with|not|this|child|answers?|match)\b", re.I)
SCHOOL_PAGES = "checklist details staff invite year-end audit-log classes archive account import"


@pytest.fixture
def pages(school, school_class, child, make_child):
    match = play(child, "bigger-one-place", moves=99)
    practise(child, answers=3)
    check_up(child, 2)
    group = start_group(school_class=school_class, students=[child], target="doubles", adult="Mo")
    weekly_check(child, 5)
    misses_seven_and_five(child, make_child(username="ben"))
    add_ready_sequences(school=school)
    return [
        *class_pages(school_class).values(),
        *student_pages(child).values(),
        *(url(name) for name in ("classes", "games", "cards", "sequences", "school-overview")),
        *(url("lesson-card", game) for game in CATALOGUE),
        *(url(name, group.pk) for name in ("group", "group-script")),
        url("sequence", school.sequences.first().pk),
        url("live", school_class.pk),
        url("finding", "ana", "7+5"),
        url("match", match.pk) + "?move=3",
        url("match", child.rounds.filter(kind="practice").first().pk),
        *(reverse(f"school:{name}") for name in SCHOOL_PAGES.split()),
        reverse("school:child", args=["ana"]),
        reverse("school:cards", args=[school_class.pk]),
        reverse("status"),
    ]


@pytest.fixture
def spanish_desk(client, school, administrator):
    school.language = "es"
    school.save()
    client.force_login(administrator)
    return client


def is_english(text):
    """The names of time zones are."""
    return "/" not in text and ENGLISH.search(text)


def texts(element):
    """Less what is marked as quoted in English."""
    if element.get("lang") != "en":
        yield from (element.text or "", element.get("aria-label", ""), element.get("title", ""))
        for each in element:
            yield from (*texts(each), each.tail or "")


def test_no_english_is_left_and_no_drawing_has_a_decimal_comma(spanish_desk, pages):
    left = set()
    for address in pages:
        page = tree(spanish_desk.get(address, follow=True))
        left |= {(address, text.strip()) for text in texts(page) if is_english(text)}
        for name, value in (pair for each in page.iter() for pair in each.attrib.items()):
            if re.search(r",\d+," if name in ("points", "d") else r"^-?\d+,\d+%?$", value):
                left.add((address, value))
    assert left == set()


def test_dates_and_plurals():
    with translation.override("es"):
        assert str(Span(date(2026, 1, 5), date(2026, 8, 9))) == "5 ene a 9 ago 2026"


def test_skills_can_be_typed_as_the_page_names_them(spanish_desk, child):
    page = url("student-controls", "ana")
    groups = spanish_desk.get(page).context["controls_form"].skill_groups
    assert "dobles" in groups
    for group in groups:
        reply = spanish_desk.post(page, {"action": "save", "practice_skills": group}, follow=True)
        assert "Guardado." in words(reply), group
        assert settings_for(child).practice_skills

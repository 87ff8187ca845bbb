"""Each page makes a fixed number of queries, however many children, matches and findings."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from school.models import SchoolClass
from tests.analytics.playing import play
from tests.dashboards.teaching import class_pages, misses_seven_and_five, student_pages, url
from tutoring.controls import pin_game
from tutoring.recommendations import recommendation_for

QUERIES = {
    "classes": 8,
    "class": 15,
    "class-facts": 8,
    "class-skills": 8,
    "class-groups": 7,
    "class-answers": 10,
    "class-controls": 7,
    "class-paper": 5,
    "class-report": 12,
    "class-practice": 12,
    "class-certificate": 12,
    "class-fact": 11,
    "student": 20,
    "student-facts": 8,
    "student-matches": 12,
    "student-answers": 10,
    "student-controls": 8,
    "student-paper": 6,
    "student-report": 11,
    "student-practice": 11,
    "student-certificate": 11,
    "finding": 17,
    "match": 9,
    "api-classes": 5,
    "api-insights": 7,
    "api-findings": 4,
}


def test_queries_do_not_grow_with_the_class(desk, teacher, child, make_child, school_class):
    def grow(*children):
        teacher.classes_taught.add(SchoolClass.objects.create(school=child.school, name="Elm"))
        for each in children:
            match = play(each, "bigger-one-place", moves=99)
            pin_game(target=each, game="adding")
        misses_seven_and_five(*children)
        for each in children:
            recommendation_for(each)
        return match

    def counts(match):
        pages = {
            "classes": url("classes"),
            **class_pages(school_class),
            "class-fact": url("class-answers", school_class.pk) + "?subject=7%2B5",
            **student_pages(child),
            "finding": url("finding", "ana", "7+5"),
            "match": url("match", match.pk) + "?move=3",
            "api-classes": "/api/v1/classes/",
            "api-insights": f"/api/v1/classes/{school_class.pk}/insights/",
            "api-findings": "/api/v1/findings/",
        }
        desk.get(pages["classes"])
        counted = {}
        for name, page in pages.items():
            with CaptureQueriesContext(connection) as queries:
                assert desk.get(page).status_code == 200
            counted[name] = len(queries)
        return counted

    assert counts(grow(child)) == QUERIES
    assert counts(grow(child, *(make_child() for _ in range(4)))) == QUERIES

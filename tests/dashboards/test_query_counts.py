"""Each page makes a fixed number of queries, however many children, matches and findings."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from school.models import SchoolClass
from tests.analytics.playing import play
from tests.dashboards.practising import practise
from tests.dashboards.teaching import class_pages, misses_seven_and_five, student_pages, url
from tests.tutoring.check_ups.taking import check_up, weekly_check
from tutoring.controls import pin_game
from tutoring.recommendations import recommendation_for
from tutoring.support.services import finish_group, start_group

QUERIES = {
    "classes": 7,
    "class": 22,
    "class-check-ups": 9,
    "class-facts": 7,
    "class-skills": 7,
    "class-groups": 11,
    "class-answers": 9,
    "class-controls": 6,
    "class-paper": 4,
    "class-report": 20,
    "class-practice": 16,
    "class-certificate": 14,
    "class-fact": 10,
    "student": 39,
    "student-facts": 7,
    "student-matches": 16,
    "student-answers": 9,
    "student-controls": 7,
    "student-paper": 5,
    "student-report": 20,
    "student-practice": 16,
    "student-certificate": 14,
    "finding": 19,
    "match": 8,
    "round": 7,
    "group": 6,
    "script": 4,
    "api-classes": 5,
    "api-insights": 8,
    "api-findings": 4,
}


def test_queries_do_not_grow_with_the_class(desk, teacher, child, make_child, school_class):
    def grow(*children):
        teacher.classes_taught.add(SchoolClass.objects.create(school=child.school, name="Elm"))
        for each in children:
            match = play(each, "bigger-one-place", moves=99)
            practise(each, answers=1)
            pin_game(target=each, game="adding")
            check_up(each, 2)
            group = start_group(
                school_class=school_class, students=[each], target="tens", adult="Mo"
            )
            weekly_check(each, 5)
            finish_group(group=group)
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
            "round": url("match", child.rounds.filter(kind="practice").first().pk),
            "group": url("group", school_class.support_groups.first().pk),
            "script": url("group-script", school_class.support_groups.first().pk),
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

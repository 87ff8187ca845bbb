import pytest

from school.models import SchoolClass
from tests.school.rosters.test_correcting_old_imports import case, register

MANIFEST = {"manifest.csv": "propertyName,value\nfile.users,absent\nfile.enrollments,delta"}
ENROLMENTS = "sourcedId,status,classSourcedId,userSourcedId,role\n"


@pytest.fixture(autouse=True)
def _school(bring):
    bring(case("oneroster-bulk"))


def test_a_delta_moves_archives_and_takes_teachers_off(bring):
    bring(case("oneroster-delta"))
    assert register() == "Ana Lee/Ash, Bo Kim archived, Cy Day/Oak"
    assert register("teacher") == "Jo Li/, Ed Gone archived"
    assert bring(case("oneroster-delta")).is_empty


def test_a_delta_need_hold_only_the_rows_that_changed(bring):
    rows = "e1,tobedeleted,oak,u100,student\ne6,active,ash,u100,student\ne7,active,ash,u200,student"
    bring(MANIFEST | {"enrollments.csv": ENROLMENTS + rows})
    assert register() == "Ana Lee/Ash, Bo Kim/Ash+Oak, Cy Day/Oak"


def test_a_deleted_row_need_give_only_its_id(bring):
    bring(MANIFEST | {"users.csv": "sourcedId,status,role\nu200,tobedeleted,\nu9,tobedeleted,"})
    assert register() == "Ana Lee/Oak, Bo Kim archived, Cy Day/Oak"


def test_a_deleted_class_is_archived_without_its_children(bring):
    bring(MANIFEST | {"classes.csv": "sourcedId,status,title\noak,tobedeleted,Oak"})
    assert SchoolClass.objects.get(archived_on=None).name == "Ash"
    assert register() == "Ana Lee/, Bo Kim/, Cy Day/"


def test_an_id_that_the_school_lacks_too_is_a_problem(plan_for):
    rows = "e6,active,ash,u9,student\ne7,active,elm,u100,student"
    problems = plan_for(MANIFEST | {"enrollments.csv": ENROLMENTS + rows}).roster.problems
    assert [each.values["id"] for each in problems] == ["u9", "elm"]

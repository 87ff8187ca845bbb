"""An import never gives one child another's record, and never makes a child twice."""

import pytest

from school.archive import archive_person
from school.models import SchoolClass, User
from school.rosters.reading.roster import RosterError
from tests.school.rosters.test_exports import ONEROSTER
from tests.school.rosters.test_importing_again import WITH_IDS, children


def numbered(*names, start=1):
    rows = (f"{number},{name},Oak,6" for number, name in enumerate(names, start))
    return "\n".join(["ID,Name,Class,Age", *rows])


@pytest.mark.parametrize("start", [1, 101])
@pytest.mark.parametrize(
    ("names", "added"),
    [(["Ana", "Bo", "Cy", "Di"], ["Bo"]), (["Di", "Cy", "Ana"], []), (["Ana", "Di"], [])],
)
def test_a_list_that_is_numbered_afresh_renames_nobody(bring, names, added, start):
    bring(numbered("Ana", "Cy", "Di", start=start))
    bring(numbered(*names, start=start))
    assert [name for name, _, _ in children()] == ["Ana", "Cy", "Di", *added]
    assert bring(numbered(*names, start=start)).is_empty


def test_one_of_two_namesakes_can_still_be_renamed_by_id(bring):
    bring(numbered("Sam", "Sam"))
    bring(numbered("Sam B", "Sam"))
    assert [name for name, _, _ in children()] == ["Sam B", "Sam"]


def test_a_row_number_with_no_class_renames_nobody_in_a_class(bring):
    bring(numbered("Ana"))
    bring("ID,Name,Age\n1,Bo,7")
    assert children() == [("Ana", 6, ["Oak"]), ("Bo", 7, [])]


def test_a_child_whose_id_is_in_two_files_is_one_child(bring):
    row = "UPN,Name,Age\nA801,Ana Lee,6"
    bring({"Oak.csv": row, "Club.csv": row})
    assert children() == [("Ana Lee", 6, ["Club", "Oak"])]


def test_a_list_is_not_put_into_either_of_two_classes_of_its_name(plan_for, school, school_class):
    SchoolClass.objects.create(school=school, name="OAK")
    with pytest.raises(RosterError, match="More than one class is called “Oak”"):
        plan_for(numbered("Ana"))


@pytest.mark.parametrize("contents", [numbered("Ana"), "Name,Class,Age\nAna,Oak,6"])
def test_a_teachers_list_does_not_bring_an_archived_child_in_again(
    bring, plan_for, school_class, teacher, contents
):
    bring(contents)
    archive_person(person=school_class.students.get(), by=teacher)
    assert plan_for(contents, by=teacher).is_empty


def test_a_teachers_list_does_not_copy_a_colleagues_child(bring, plan_for, school_class, teacher):
    bring(WITH_IDS)
    plan = plan_for(WITH_IDS, by=teacher)
    assert plan.is_empty
    assert "“Ash” is another teacher’s class" in plan.roster.notes[0].cause()
    assert plan_for(WITH_IDS.replace("Ash", "Elm"), by=teacher).is_empty


def test_a_teachers_export_does_not_archive_a_child_whom_a_colleague_teaches(
    bring, plan_for, school_class, teacher
):
    bring(ONEROSTER)
    assert User.objects.get(name="Ana Lee").classes.count() == 2
    users = ONEROSTER["users.csv"].replace(",,true", ",tobedeleted,true")
    plan = plan_for(ONEROSTER | {"users.csv": users}, by=teacher)
    assert [row.name for row in plan.archiving] == ["Bo Ng"]


def test_a_child_renamed_as_a_namesake_arrives_keeps_their_record(bring):
    bring(numbered("Sam"))
    bring(numbered("Sam B", "Sam"))
    assert [name for name, _, _ in children()] == ["Sam B", "Sam"]

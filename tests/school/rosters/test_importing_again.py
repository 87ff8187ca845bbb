from datetime import date

import pytest

from school.archive import archive_class, archive_person
from school.models import Role, SchoolClass, User
from school.rosters.reading.roster import Choices, RosterQuestion
from school.rosters.services import ImportState, move_import, run_import, start_import
from tests.school.rosters.making import as_files
from tests.school.rosters.test_exports import EXPORTS, ONEROSTER

WITH_IDS = "ID,Name,Class,Age\n101,Ana Lee,Oak,6\n102,Bo Ng,Oak,6\n103,Cy Ott,Ash,7\n"
NAMESAKES = "Name,Class,Age\nSam Lee,Oak,6\nSam Lee,Oak,7\nSam Lee,Ash,6\n"


def children():
    students = User.objects.filter(role=Role.STUDENT).order_by("pk")
    return [(each.name, each.age, [c.name for c in each.classes.all()]) for each in students]


@pytest.mark.parametrize("contents", [WITH_IDS, NAMESAKES, "Ana\nAna", *EXPORTS.values()])
def test_the_same_file_changes_nothing(bring, contents):
    assert not bring(contents).is_empty
    assert bring(contents).is_empty


def test_a_changed_file_updates_by_its_ids_and_deletes_nobody(bring):
    bring(WITH_IDS)
    bring("ID,Name,Class,Age\n101,Anna Roe,Ash,7\n104,Di Poe,Oak,5\n103,Cy Ott,Ash,\n")
    assert children() == [
        ("Anna Roe", 7, ["Ash"]),
        ("Bo Ng", 6, ["Oak"]),
        ("Cy Ott", 7, ["Ash"]),
        ("Di Poe", 5, ["Oak"]),
    ]


def test_a_changed_export_renames_a_class_and_archives_a_deleted_child(bring):
    bring(ONEROSTER)
    changed = {name: ONEROSTER[name] for name in ("users.csv", "classes.csv")}
    changed["users.csv"] = changed["users.csv"].replace("s2,,", "s2,tobedeleted,")
    changed["classes.csv"] = changed["classes.csv"].replace("Oak", "Fir")
    bring(changed)
    assert [(name, classes) for name, _, classes in children()] == [
        ("Ana Lee", ["Ash", "Fir"]),
        ("Bo Ng", []),
    ]
    assert not User.objects.get(name="Bo Ng").is_active


def test_a_disabled_child_has_not_left_but_a_disabled_teacher_cannot_sign_in(bring):
    bring(ONEROSTER | {"users.csv": ONEROSTER["users.csv"].replace(",true", ",false")})
    assert [each.name for each in User.objects.filter(is_active=False)] == ["Di Roe"]


def test_an_age_advances_and_an_old_file_does_not_wind_it_back(bring, time_machine):
    time_machine.move_to("2026-06-01")
    bring(WITH_IDS)
    time_machine.move_to("2027-06-02")
    assert bring(WITH_IDS).is_empty
    ana = User.objects.get(name="Ana Lee")
    assert (ana.age, ana.recorded_on) == (7, date(2026, 6, 1))


def test_a_child_with_no_age_takes_the_school_year_of_their_class(bring, school):
    SchoolClass.objects.create(school=school, name="Oak", grade=2)
    plan = bring("Name,Class,Grade\nAna,oak,\nBo,Year 1 Ash,\nCy,Elm,9\nDi,Elm,\nEd,Fir,")
    assert [age for _, age, _ in children()] == [7, 5, 14, 14, 4]
    assert plan.unanswered()[RosterQuestion.GRADE].place.row == 6


def test_namesakes_stay_apart_in_any_order_and_have_different_animals(bring):
    bring(NAMESAKES)
    assert bring("Name,Class,Age\nSam Lee,Ash,6\nSam Lee,Oak,7\nSam Lee,Oak,6\n").is_empty
    bring("Name,Class,Age\nSam Lee,Oak,6\nSam Lee,Oak,7\nSam Lee,Oak,6\nBo,Ash,6\n")
    sams = User.objects.filter(name="Sam Lee")
    assert len({sam.animal for sam in sams.filter(classes__name="Oak")}) == len(sams) == 3


@pytest.mark.parametrize(
    ("is_same", "classes"), [(True, [["Ash", "Oak"]]), (None, [["Oak"], ["Ash"]])]
)
def test_a_namesake_in_another_class_is_asked_about(bring, is_same, classes):
    bring("Sam, 6", class_name="Oak")
    plan = bring("Sam, 6", class_name="Ash", same_children=is_same)
    assert len(plan.undecided()) == (is_same is None)
    assert [each for _, _, each in children()] == classes


def test_two_lists_that_each_count_from_one_do_not_rename_each_other(bring):
    second = "ID,Name,Class,Age\n1,Bo,Ash,7"
    bring("ID,Name,Class,Age\n1,Ana,Oak,6")
    bring(second)
    assert bring(second).is_empty
    assert children() == [("Ana", 6, ["Oak"]), ("Bo", 7, ["Ash"])]


def test_a_child_added_by_hand_gains_the_id_of_their_row(bring, make_child):
    make_child(name="Ana Lee", age=6)
    bring(WITH_IDS)
    bring(WITH_IDS.replace("Ana Lee", "Ana Roe"))
    assert [name for name, _, _ in children()] == ["Ana Roe", "Bo Ng", "Cy Ott"]


@pytest.mark.parametrize("contents", [WITH_IDS, WITH_IDS.replace("ID", "Notes")])
def test_an_archived_child_stays_archived(bring, contents):
    bring(contents)
    archive_person(person=User.objects.get(name="Ana Lee"), by=None)
    assert bring(contents).is_empty


def test_the_id_of_an_archived_class_goes_to_a_new_one(bring):
    bring(ONEROSTER)
    archive_class(school_class=SchoolClass.objects.get(name="Ash"), by=None)
    assert bring(ONEROSTER).changes()["classes"] == 1
    assert bring(ONEROSTER).is_empty


def test_ids_belong_to_their_school(bring, other_administrator):
    bring(WITH_IDS)
    bring(WITH_IDS.replace("Ana", "Eve"), into=other_administrator.school)
    assert User.objects.filter(name__in=["Ana Lee", "Eve Lee"]).count() == 2


def test_a_teacher_changes_only_their_own_classes(bring, other_teacher, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    bring(WITH_IDS)
    before = children()
    files = as_files("ID,Name,Class,Age,Role\n101,Eve,Elm,5,\n9,Di Roe,Oak,,Teacher")
    job = start_import(files=files, choices=Choices(), by=other_teacher)
    move_import(job_id=job.pk, old=ImportState.DRAFT, new=ImportState.QUEUED)
    run_import(job_id=job.pk)

    assert children() == [*before, ("Eve", 5, ["Elm"])]
    assert [each.name for each in other_teacher.classes_taught.get().students.all()] == ["Eve"]
    assert not User.objects.filter(name="Di Roe").exists()

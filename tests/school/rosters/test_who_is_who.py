"""Where the evidence conflicts, each child is asked about, and the safest answer is assumed."""

import pytest

from privacy.erasure import erase
from school.archive import archive_person
from school.models import SchoolClass, User
from school.rosters.reading.decisions import Topic
from tests.school.rosters.test_correcting_old_imports import case, register
from tests.school.rosters.test_importing_again import children

HEAD = "Name,Class,Age\n"
OTHERS = "Ana Roe,{0},{1}\nBo Ng,{0},{1}\nCy Ott,{0},{1}\n"
NEWCOMERS = "Di Poe,Oak,{0}\nEd Fox,Oak,{0}\nFi Ames,Oak,{0}\n"


def waiting(plan):
    return [(each.topic, each.remark.values["name"]) for each in plan.undecided()]


def sams():
    return [each[1:] for each in children() if each[0] == "Sam Lee"]


@pytest.mark.parametrize(
    "ids",
    ["ID,4511,4512,4513", "UPN,A801200010001,B801200010002,C801200010003", "ID,7001,7002,7003"],
)
def test_other_ids_for_the_same_class_double_nobody(bring, ids):
    bring(case("ids-first.csv"))
    heading, *ids = ids.split(",")
    rows = (
        f"{id},{n},Oak" for id, n in zip(ids, ["Nora Hale", "Eli Voss", "Ada Kemp"], strict=True)
    )
    contents = "\n".join([f"{heading},Name,Class", *rows])
    assert waiting(bring(contents)) == []
    assert len(children()) == 3
    assert bring(contents).is_empty
    assert bring(case("ids-first.csv")).is_empty


@pytest.mark.parametrize("ages", [(6, 7, 5), (6, 7, 6), ("", "", "")])
def test_a_younger_namesake_in_the_old_class_gets_nothing_of_the_older_childs(bring, ages):
    then, now, younger = ages
    bring(HEAD + f"Sam Lee,Oak,{then}\n" + OTHERS.format("Oak", then))
    old = f"Sam Lee,Ash,{now}\n" + OTHERS.format("Ash", now)
    bring(HEAD + f"Sam Lee,Oak,{younger}\n" + NEWCOMERS.format(younger) + old)
    assert sams() == [(now or 4, ["Ash"]), (younger or 4, ["Oak"])]


def test_nor_with_no_classmates_to_go_by(bring, time_machine):
    time_machine.move_to("2026-09-01")
    bring(HEAD + "Sam Lee,Oak,5")
    time_machine.move_to("2027-09-02")
    plan = bring(HEAD + "Sam Lee,Oak,5\nSam Lee,Ash,6")
    assert sams() == [(6, ["Ash"]), (5, ["Oak"])]
    assert waiting(plan) == [(Topic.CHILD, "Sam Lee")]


def test_nor_when_next_years_class_is_imported_alone(bring):
    bring(HEAD + "Sam Lee,Oak,\n" + OTHERS.format("Oak", ""))
    plan = bring(HEAD + "Sam Lee,Oak,\n" + NEWCOMERS.format(""))
    assert (len(sams()), waiting(plan)) == (2, [(Topic.CHILD, "Sam Lee")])


@pytest.mark.parametrize(("age", "count"), [(5, 2), (8, 1)])
def test_a_leavers_namesake_is_imported_and_the_leaver_is_not(bring, age, count):
    bring(HEAD + "Sam Lee,Oak,8")
    archive_person(person=User.objects.get(), by=None)
    (decision,) = bring(HEAD + f"Sam Lee,Oak,{age}").roster.decisions.values()
    assert (len(sams()), "archived" in decision.remark.cause()) == (count, True)


def test_two_namesakes_each_get_a_question_and_an_answer_of_their_own(bring, plan_for):
    bring(HEAD + "Sam Lee,Oak,6\nAna Roe,Elm,6")
    contents = HEAD + "Sam Lee,Ash,6\nAna Roe,Ash,6"
    sam, ana = plan_for(contents).undecided()
    bring(contents, answers={sam.key: "same", ana.key: "new", Topic.MOVE: "moves"})
    assert register() == "Sam Lee/Ash, Ana Roe/Elm, Ana Roe/Ash"


def test_a_row_that_could_be_either_of_two_children_offers_both(bring, plan_for):
    bring(HEAD + "Sam Lee,Oak,6\nSam Lee,Elm,6")
    contents = HEAD + "Sam Lee,Ash,6"
    (decision,) = plan_for(contents, same_children=True).undecided()
    second = User.objects.get(classes__name="Elm")
    assert len(decision.options) == 3
    bring(contents, answers={decision.key: f"child-{second.pk}", Topic.MOVE: "moves"})
    assert register() == "Sam Lee/Oak, Sam Lee/Ash"


def test_one_child_cannot_be_chosen_for_two_rows(bring, plan_for):
    bring(HEAD + "Sam Lee,Oak,6")
    plan = plan_for(HEAD + "Sam Lee,Ash,6\nSam Lee,Elm,6", answers={Topic.CHILD: "same"})
    assert [each.was_taken for each in plan.undecided() if each.topic == Topic.CHILD] == [True]


@pytest.mark.parametrize(("name", "count"), [("Zed Quill", 2), ("Nora Dean", 1)])
def test_an_id_with_another_name_is_asked_about(bring, name, count):
    bring("ID,Name,Class\n4511,Nora Hale,Oak")
    plan = bring(f"ID,Name,Class\n4511,{name},Oak")
    assert "Nora Hale" in next(iter(plan.roster.decisions.values())).remark.cause()
    assert len(children()) == count


def test_ids_that_slipped_by_a_row_swap_nobody(bring):
    bring("ID,Name,Class\n4511,Nora Hale,Oak\n4512,Eli Voss,Oak\n4513,Ada Hale,Oak")
    bring("ID,Name,Class\n4512,Nora Hale,Oak\n4513,Eli Voss,Oak\n4511,Ada Hale,Oak")
    assert register() == "Nora Hale/Oak, Eli Voss/Oak, Ada Hale/Oak"


def test_one_new_child_pasted_beside_a_first_name_is_not_that_child(bring):
    bring("Sam\nAna\nBo", class_name="Oak")
    assert waiting(bring("Sam Lee", class_name="Oak", grade=1)) == [(Topic.CHILD, "Sam Lee")]
    assert register() == "Sam/Oak, Ana/Oak, Bo/Oak, Sam Lee/Oak"


def test_whoever_is_no_longer_listed_stays_unless_someone_says(bring):
    bring(HEAD + "Ana,Oak,6\nBo,Oak,6\nCy,Oak;Club,6\nDi,Ash,6")
    plan = bring(HEAD + "Ana,Oak,6")
    assert (plan.is_empty, [row.name for row in plan.unlisted]) == (True, ["Bo", "Cy"])
    bring(HEAD + "Ana,Oak,6", answers={Topic.UNLISTED: "leaves"})
    assert register() == "Ana/Oak, Bo archived, Cy/Club, Di/Ash"


@pytest.mark.parametrize("first", ["Ana,Oak,6\n", ""])
def test_a_second_spelling_of_a_class_is_asked_about(bring, school_class, first):
    plan = bring(HEAD + first + "Bo,Oak.,6\nCy,1.1,6\nDi,11,6")
    assert waiting(plan) == [(Topic.CLASS, "Oak.")]
    assert [each.name for each in SchoolClass.objects.all()] == ["1.1", "11", "Oak"]


def test_a_teacher_who_pastes_a_colleagues_class_copies_nothing(bring, plan_for, other_teacher):
    bring(HEAD + OTHERS.format("Oak", 6))
    assert plan_for("Ana Roe\nBo Ng", class_name="oak.", by=other_teacher).is_empty
    plan = plan_for("Ana Roe\nZed Quill", class_name="Elm", grade=1, by=other_teacher)
    assert waiting(plan) == [(Topic.COLLEAGUES_CHILD, "Ana Roe")]
    assert [row.name for row in plan.new_people] == ["Zed Quill"]


@pytest.mark.parametrize("heading", ["ID", "Notes"])
def test_an_erased_child_does_not_come_back_unasked(bring, settings, tmp_path, heading):
    settings.DATA_DIR = tmp_path
    contents = f"{heading},Name,Class,Age\n004511,Nora Hale,Oak,6\n004512,Eli Voss,Oak,6"
    bring(contents)
    erase(person=User.objects.get(name="Nora Hale"), by=None)
    assert waiting(bring(contents.replace("00", ""))) == [(Topic.ERASED, "Nora Hale")]
    assert register() == "Eli Voss/Oak"
    bring(contents, answers={Topic.ERASED: "new"})
    assert register() == "Eli Voss/Oak, Nora Hale/Oak"


def test_a_teacher_who_was_taken_off_by_hand_is_not_put_back_unasked(bring):
    bring(case("oneroster-bulk"))
    SchoolClass.objects.get(name="Oak").teachers.set(User.objects.filter(name="Ed Gone"))
    assert waiting(bring(case("oneroster-bulk"))) == [(Topic.TEACHER, "Jo Li")]
    assert register("teacher") == "Jo Li/, Ed Gone/Oak"
    bring(case("oneroster-bulk"), answers={Topic.TEACHER: "teaches"})
    assert register("teacher") == "Jo Li/Oak, Ed Gone/Oak"

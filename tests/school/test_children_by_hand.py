import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from school.animals import Animal
from school.models import SchoolClass
from school.people import add_child
from school.usernames import Usernames
from tests.school.tapping import names_url, tap_pictures, tap_wrongly


@pytest.fixture
def desk(client, teacher):
    client.force_login(teacher)
    return client


@pytest.fixture
def elm(school, teacher):
    elm = SchoolClass.objects.create(school=school, name="Elm")
    elm.teachers.add(teacher)
    return elm


def edit(desk, child, **changes):
    form = {"name": child.name, "age": child.age, "animal": child.animal}
    form["classes"] = [each.pk for each in child.classes.all()]
    response = desk.post(reverse("school:child", args=[child.username]), form | changes)
    child.refresh_from_db()
    return response


def test_two_children_of_one_name_stay_two_with_different_animals(desk, school_class):
    url = reverse("school:class", args=[school_class.pk])
    desk.post(url, {"name": "Sam  Lee ", "age": 6})
    assert "another Sam Lee" in desk.post(url, {"name": "Sam Lee", "age": 6}, follow=True).text
    first, second = school_class.students.filter(name="Sam Lee")
    assert first.animal != second.animal


def test_namesakes_differ_even_when_the_animals_run_out(school_class):
    names = ["Sam", *(f"Child {n}" for n in range(len(Animal) - 1)), "Sam"]
    children = [add_child(school_class=school_class, name=name, age=6) for name in names]
    assert len({child.animal for child in children}) == len(Animal)
    assert children[0].animal != children[-1].animal


@pytest.mark.parametrize(
    ("name", "stem"),
    [("Zoë O’Neil", "zoe"), ("Дарья", "darya"), ("李明", "liming"), ("../", "child")],
)
def test_a_name_in_any_script_gets_a_username_that_can_be_typed(db, name, stem):
    assert re.fullmatch(rf"{stem}\d{{3}}", Usernames().for_child(name))


def test_usernames_stay_unique_in_any_case(teacher):
    usernames = Usernames()
    assert len({usernames.for_child("Ana") for _ in range(3000)}) == 3000
    assert usernames.for_staff("Jo Li", wish="TEACHER") == "jo.li"


def test_the_school_year_stands_in_for_an_age_and_follows_a_correction(desk, school_class, teacher):
    url = reverse("school:class", args=[school_class.pk])
    assert desk.post(url, {"name": "Kit"}).context["form"].has_error("age")
    class_url = reverse("school:edit-class", args=[school_class.pk])
    assert "Year 1 / Kindergarten" in desk.get(class_url).text
    desk.post(class_url, {"name": "Oak", "grade": 0, "teachers": [teacher.pk]})
    desk.post(url, {"name": "Kit"})
    assert school_class.students.get().age == 5
    desk.post(class_url, {"name": "Oak", "grade": 2, "teachers": [teacher.pk]})
    assert school_class.students.get().age == 7


def test_correcting_a_name_does_not_put_the_next_birthday_off(desk, make_child):
    day = timezone.localdate() - timedelta(days=500)
    child = make_child(age=5, recorded_on=day)
    edit(desk, child, name="Anna")
    assert (child.name, child.age, child.recorded_on) == ("Anna", 6, day)
    edit(desk, child, age=8)
    assert child.age == 8


def test_a_moved_child_gets_another_animal_if_theirs_is_taken(desk, child, make_child, elm):
    resident = make_child(classes=[elm], animal=child.animal)
    edit(desk, child, classes=[elm.pk])
    assert list(child.classes.all()) == [elm]
    assert child.animal != resident.animal


def test_a_teacher_neither_uses_nor_drops_a_colleagues_class(desk, child, school, elm):
    theirs, club = (SchoolClass.objects.create(school=school, name=name) for name in "AB")
    club.students.add(child)
    assert edit(desk, child, classes=[theirs.pk]).context["form"].has_error("classes")
    edit(desk, child, classes=[elm.pk])
    assert set(child.classes.all()) == {elm, club}


def test_a_class_can_have_several_teachers(desk, teacher, other_teacher, other_administrator):
    url = reverse("school:new-class")
    refused = desk.post(url, {"name": "Ash", "teachers": [other_administrator.pk]})
    assert refused.context["form"].has_error("teachers")
    desk.post(url, {"name": "Ash", "teachers": [teacher.pk, other_teacher.pk]})
    assert set(SchoolClass.objects.get(name="Ash").teachers.all()) == {teacher, other_teacher}


def test_a_teacher_sees_a_lock_and_lifts_it(desk, school_class, child):
    tablet = Client()
    tap_wrongly(tablet, school_class, child, 5)
    assert "Ana has to wait" in desk.get(reverse("school:class", args=[school_class.pk])).text
    desk.post(reverse("school:unlock-child", args=[child.username]))
    assert tap_pictures(tablet, school_class, child).url == "/"


def test_a_changed_code_stops_at_once_and_the_tablet_forgets_it(desk, school_class, child):
    tablet = Client()
    tablet.get(names_url(school_class))
    desk.post(reverse("school:change-code", args=[school_class.pk]))
    assert tablet.get("/", follow=True).status_code == 404
    assert tablet.get("/").url.startswith("/sign-in/")


def test_the_class_page_makes_a_fixed_number_of_queries(
    desk, school_class, make_child, django_assert_max_num_queries
):
    for _ in range(35):
        make_child()
    with django_assert_max_num_queries(8):
        desk.get(reverse("school:class", args=[school_class.pk]))


@pytest.mark.parametrize("tick", ["9" * 30, "-" + "9" * 30, "\0", "²"])
def test_a_tick_for_no_class_is_refused(client, teacher, child, tick):
    client.force_login(teacher)
    sent = {"name": "Ana", "age": 7, "animal": child.animal, "classes": tick}
    assert client.post("/school/children/ana/", sent).context["form"].has_error("classes")

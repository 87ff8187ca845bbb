import re
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from school import archive
from school.access import visible_classes, visible_students
from school.archive import archive_person
from school.models import SchoolClass
from tests.school.tapping import names_url


def test_a_teacher_archives_a_child_and_brings_them_back(client, teacher, school_class, child):
    client.force_login(teacher)
    page = client.post(reverse("school:archive-child", args=["ana"]), follow=True)
    child.refresh_from_db()
    assert (child.is_active, child.archived_on) == (
        False,
        timezone.now().astimezone(teacher.school.zone).date(),
    )
    assert not school_class.students.exists()
    assert reverse("school:restore-child", args=["ana"]) in page.text
    client.post(reverse("school:restore-child", args=["ana"]))
    assert school_class.students.get().archived_on is None


def test_a_teacher_cannot_archive_a_child_whom_a_colleague_teaches(client, teacher, school, child):
    SchoolClass.objects.create(school=school, name="Club").students.add(child)
    client.force_login(teacher)
    client.post(reverse("school:archive-child", args=["ana"]))
    assert child.classes.count() == 2


def test_an_archived_class_takes_the_children_who_have_no_other(
    client, school, school_class, teacher, administrator, child, make_child
):
    club = SchoolClass.objects.create(school=school, name="Club")
    in_both = make_child(classes=[school_class, club])
    archive.archive_class(school_class=school_class, by=teacher)
    assert list(school.people.filter(is_active=False)) == [child]
    assert list(in_both.classes.all()) == [club]
    assert not visible_classes(teacher).exists()
    assert client.get(names_url(school_class)).status_code == 404

    archive.restore_class(school_class=school_class, by=administrator)
    assert set(school_class.students.filter(is_active=True)) == {child, in_both}


def test_restoring_a_class_leaves_out_a_child_who_left_earlier(school_class, child, time_machine):
    archive.archive_person(person=child, by=None)
    time_machine.move_to(timezone.now() + timedelta(days=1))
    archive.archive_class(school_class=school_class, by=None)
    archive.restore_class(school_class=school_class, by=None)
    assert not school_class.students.exists()


def test_a_restored_child_does_not_rejoin_an_archived_class(school_class, child):
    archive.archive_class(school_class=school_class, by=None)
    child.refresh_from_db()
    archive.restore_person(person=child, by=None)
    assert not child.classes.exists()


def test_an_archived_teacher_is_signed_out_and_returns_to_their_classes(
    client, teacher, school_class
):
    client.force_login(teacher)
    archive.archive_person(person=teacher, by=None)
    assert client.get("/").url.startswith("/sign-in/")
    assert not school_class.teachers.exists()
    archive.restore_person(person=teacher, by=None)
    assert list(school_class.teachers.all()) == [teacher]


def test_restoring_a_class_does_not_take_back_a_child_who_has_moved_on(
    school, school_class, teacher, child
):
    archive.archive_class(school_class=school_class, by=teacher)
    child.refresh_from_db()
    archive.restore_person(person=child, by=None)
    SchoolClass.objects.create(school=school, name="Ash").students.add(child)
    archive.restore_class(school_class=school_class, by=teacher)
    assert not visible_students(teacher).exists()


def test_every_tab_of_an_archived_childs_page_opens(client, administrator, child):
    archive_person(person=child, by=administrator)
    client.force_login(administrator)

    page = client.get(reverse("dashboards:student", args=[child.username])).text
    tabs = re.findall(r'href="([^"]+)" aria-current', page)

    assert {client.get(tab).status_code for tab in tabs} == {200}


def test_a_teacher_does_not_regain_a_colleagues_child_by_restoring_a_class(
    client, school, school_class, teacher, child, make_child
):
    make_child(classes=[school_class, SchoolClass.objects.create(school=school, name="Ash")])
    archive.archive_class(school_class=school_class, by=teacher)
    client.force_login(teacher)
    page = client.post(reverse("school:restore-class", args=[school_class.pk]), follow=True)
    assert list(visible_students(teacher)) == [child]
    assert "1 of its children is in another class now" in page.text


def test_a_restored_class_does_not_take_a_name_that_is_in_use(school, school_class, teacher):
    archive.archive_class(school_class=school_class, by=teacher)
    SchoolClass.objects.create(school=school, name="OAK")
    archive.restore_class(school_class=school_class, by=teacher)
    assert visible_classes(teacher).get().name == "Oak (2)"


def test_a_teacher_cannot_add_a_class_with_the_name_of_a_colleagues(
    client, school_class, other_teacher
):
    client.force_login(other_teacher)
    page = client.post(reverse("school:new-class"), {"name": "oak", "teachers": [other_teacher.pk]})
    assert "already a class of that name" in page.text

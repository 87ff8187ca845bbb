"""Requests that overlap. Only PostgreSQL lets them, so run these with scripts/services too."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from school.archive import archive_people, restore_person
from school.clicks import DOUBLE_CLICK, is_first_click
from school.models import SchoolClass
from school.people import add_child, add_staff, edit_child

pytestmark = pytest.mark.django_db(transaction=True)
THREADS = 6


def at_once(action):
    ready = Barrier(THREADS, timeout=60)

    def run(number):
        try:
            connection.ensure_connection()
            ready.wait()
            return action(number)
        finally:
            connection.close()

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(run, range(THREADS)))


@pytest.mark.parametrize("way", ["added", "moved", "restored"])
def test_namesakes_who_join_a_class_get_different_animals(school_class, make_child, way):
    elsewhere = SchoolClass.objects.create(school=school_class.school, name="Ash")
    start_in = [school_class if way == "restored" else elsewhere]
    anas = [make_child(name="Ana", animal="fox", classes=start_in) for _ in range(THREADS)]
    if way == "added":
        at_once(lambda n: add_child(school_class=school_class, name="Ana", age=6))
    elif way == "moved":
        details = {"name": "Ana", "age": 7, "animal": "fox", "classes": [school_class]}
        at_once(lambda n: edit_child(child=anas[n], **details))
    else:
        archive_people(people=anas)
        for ana in anas:
            ana.refresh_from_db()
        at_once(lambda n: restore_person(person=anas[n], by=None))

    assert len({child.animal for child in school_class.students.all()}) == THREADS


def test_staff_of_one_name_get_different_usernames(school):
    added = at_once(lambda n: add_staff(school=school, name="Jo Li", by=None))

    assert len({person.username for person in added}) == THREADS


def test_only_one_click_is_the_first_until_its_time_has_passed(time_machine):
    time_machine.move_to("2026-06-01", tick=False)
    assert sum(at_once(lambda n: is_first_click("start"))) == 1
    assert is_first_click("stop")

    time_machine.shift(2 * DOUBLE_CLICK)
    assert sum(at_once(lambda n: is_first_click("start"))) == 1

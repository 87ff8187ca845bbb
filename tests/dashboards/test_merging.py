from datetime import date

import pytest
from django.apps import apps
from django.urls import reverse

from analytics.selectors import insight_of
from analytics.services import analyse_now, dismiss, rebuild
from dashboards.merging.services import DROPPED, MOVED, merge_children
from games.models import Seat
from games.services import create_match
from privacy.erasure import erase, erased_ids
from school.archive import archive_person
from school.models import SchoolClass, User
from school.people import RefusedError
from tests.analytics.playing import KNOWN, answer
from tutoring.controls import pin_game
from tutoring.rounds.services import start_round


@pytest.fixture(autouse=True)
def _own_ledger(settings, tmp_path):
    settings.DATA_DIR = tmp_path


@pytest.fixture
def double(make_child, child):
    return make_child(username="ana2", name=child.name)


@pytest.fixture
def merge(child, double, administrator):
    return lambda: merge_children(kept=child, other=double, name="Ana Lee", by=administrator)


def test_every_table_that_points_at_a_child_is_moved_or_dropped():
    of_staff = {"by"}
    tables = {
        model
        for model in apps.get_models()
        for field in model._meta.concrete_fields
        if field.related_model is User and field.name not in of_staff
    }
    assert {each for each in tables if "allauth" not in each.__module__} == {*MOVED, *DROPPED}


def test_both_histories_count_towards_one_finding(child, double, merge, teacher):
    for each in child, double:
        answer(each, *KNOWN, *[(7, 5, 11)] * 2)
        start_round(student=each)
        pin_game(target=each, game="adding")
        dismiss(student=each, subject="8+6", by=teacher)
    analyse_now()
    total = child.answers.count() + double.answers.count()
    merge()

    merged = User.objects.get(role="student")
    assert (merged.pk, merged.name, merged.card_secret) == (child.pk, "Ana Lee", child.card_secret)
    assert (merged.seats.count(), merged.rounds.count(), merged.profile.answers) == (2, 2, total)
    found = insight_of(merged).findings
    assert [finding.subject for finding in found] == ["7+5"]
    rebuild()
    assert insight_of(merged).findings == found


def test_gardens_classes_and_ids_are_joined(school, child, double, merge):
    double.classes.set([SchoolClass.objects.create(school=school, name="Ash")])
    for number, each in enumerate([child, double]):
        each.plants.create(subject="7+5", sprouted_on=date(2026, 9, 9 - number))
        each.plants.create(subject=f"{number}+1", sprouted_on=date(2026, 9, 1))
        each.presents.create(number=0, spot=0, picture="kite")
        each.roster_ids.create(school=school, key=f"student:{number}")
    merge()
    assert (child.plants.count(), child.plants.get(subject="7+5").sprouted_on.day) == (3, 8)
    assert list(child.presents.values_list("number", "spot")) == [(0, 0), (1, 1)]
    assert (child.roster_ids.count(), child.classes.count()) == (2, 2)


def test_an_archived_record_comes_back_if_the_other_is_current(child, merge, school_class):
    archive_person(person=child, by=None)
    merge()
    assert school_class.students.get(is_active=True) == child


def test_two_who_have_played_each_other_are_two_children(child, double, merge):
    match = create_match(game="adding", options={}, players=[child, double])
    Seat.objects.update(has_played=True)
    with pytest.raises(RefusedError, match="two children"):
        merge()
    match.seats.filter(player=child).update(has_played=False)
    merge()
    assert child.seats.get().number == 1


def test_erasing_the_child_also_erases_the_second_record_in_older_backups(child, double, merge):
    merge()
    erase(person=child, by=None)
    assert erased_ids() == {child.uid, double.uid}


def test_a_teacher_finds_the_double_and_merges_it_once(client, teacher, child, double):
    client.force_login(teacher)
    url = reverse("dashboards:merge", args=[child.username, double.username])
    assert url in client.get(reverse("school:classes")).text
    assert url in client.get(reverse("dashboards:merge-choose", args=[child.username])).text
    form = {"kept": double.username, "name": child.name}
    assert client.post(url, form).status_code == 200
    assert "both histories" in client.post(url, form | {"confirmed": "on"}, follow=True).text
    assert "both histories" in client.post(url, form | {"confirmed": "on"}, follow=True).text
    assert User.objects.get(role="student") == double


def test_a_teacher_cannot_merge_a_child_whom_a_colleague_teaches(client, teacher, child, double):
    double.classes.add(SchoolClass.objects.create(school=child.school, name="Ash"))
    client.force_login(teacher)
    url = reverse("dashboards:merge", args=[child.username, double.username])
    form = {"kept": child.username, "name": child.name, "confirmed": "on"}
    assert "Ask an administrator" in client.post(url, form).text
    assert User.objects.filter(role="student").count() == 2

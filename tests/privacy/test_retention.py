"""A leaver is erased in the end, after a warning, and never by the clock alone."""

from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from flipsum.tasks import count_running_day
from privacy.retention import set_retention
from privacy.tasks import purge
from school.archive import archive_person, restore_person
from school.models import User

WARNING = "1 leaver is due to be erased"


@pytest.fixture
def leaver(child, school, time_machine):
    """Archived on a Monday, at a school that keeps leavers for three months."""
    time_machine.move_to(datetime(2030, 1, 7, 9, tzinfo=UTC))
    school.retention_months = 3
    school.save()
    archive_person(person=child, by=None)
    count_running_day()
    return child


@pytest.fixture
def run(leaver, time_machine):
    """Let days pass, and give the one on which the leaver is erased, if any."""

    def run(days, weekdays=range(7), step=1):
        for _ in range(days):
            time_machine.shift(timedelta(days=step))
            if timezone.localdate().weekday() in weekdays:
                count_running_day(), purge()
            if not User.objects.filter(pk=leaver.pk).exists():
                return timezone.localdate()
        return None

    return run


@pytest.fixture
def page(client, administrator):
    def page(address):
        client.force_login(administrator)
        return client.get(address, follow=True).text

    return page


@pytest.mark.parametrize("weekdays", [range(7), range(5)], ids=["always on", "off at weekends"])
def test_administrators_are_warned_and_the_leaver_is_erased_on_time(run, page, weekdays):
    assert run(55, weekdays) is None
    assert WARNING not in page("/")
    assert run(10, weekdays) is None
    assert WARNING in page("/")
    assert "Not before 7 Apr 2030" in page("/school/retention/")

    assert run(30, weekdays) in (date(2030, 4, 7), date(2030, 4, 8))


def test_a_teacher_is_not_shown_the_warning(run, client, teacher):
    run(1, step=400)
    client.force_login(teacher)

    assert WARNING not in client.get("/", follow=True).text


def test_a_jump_brings_a_warning_which_its_correction_takes_back(run, page):
    assert run(1, step=400) is None
    assert run(25) is None
    assert WARNING in page("/status/")

    run(1, step=-400)

    assert WARNING not in page("/status/")
    assert run(90) == date(2030, 4, 7)


@pytest.mark.parametrize("step", [0, 400, -1])
def test_restarts_and_leaps_are_not_running_days(run, step):
    run(1, step=400)

    assert run(40, step=step) is None


def test_someone_archived_under_a_wrong_clock_can_be_kept(leaver, run, page, client):
    User.objects.filter(pk=leaver.pk).update(archived_on=date(2018, 1, 1))
    assert run(29) is None
    assert "run on 2 more days" in page("/school/retention/")

    client.post("/school/retention/", {"keep": leaver.pk})

    assert WARNING not in page("/")
    assert run(100) == date(2030, 5, 5)


def test_someone_archived_with_a_date_far_ahead_is_erased_in_the_end(leaver, run, page):
    User.objects.filter(pk=leaver.pk).update(archived_on=date(2099, 1, 1))
    assert run(90) is None
    assert "run on 4 more days" in page("/school/retention/")

    assert run(4)


def test_another_schools_leaver_cannot_be_kept(leaver, run, client, other_administrator):
    run(1, step=400)
    client.force_login(other_administrator)

    client.post("/school/retention/", {"keep": leaver.pk})

    assert User.objects.get(pk=leaver.pk).archived_on == date(2030, 1, 7)


def test_a_shorter_period_brings_a_whole_warning(school, administrator, run):
    run(80)
    set_retention(school=school, months=1, by=administrator)

    assert run(19) is None
    assert run(1)


def test_nobody_is_erased_from_a_school_that_keeps_leavers(school, administrator, run):
    set_retention(school=school, months=None, by=administrator)

    assert run(40, step=30) is None


def test_the_count_starts_again_for_someone_who_came_back(leaver, run):
    run(85)
    restore_person(person=leaver, by=None)
    archive_person(person=leaver, by=None)

    assert run(1, step=400) is None
    assert run(25) is None

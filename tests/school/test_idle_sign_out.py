from datetime import timedelta

import pytest
from django.utils import timezone


@pytest.fixture
def wait(time_machine):
    return lambda minutes: time_machine.move_to(timezone.now() + timedelta(minutes=minutes))


def is_signed_in(client):
    return "sign-in" not in client.get("/").url


def test_requests_that_a_page_makes_by_itself_do_not_keep_a_child_signed_in(client, child, wait):
    client.force_login(child)
    wait(10)
    assert is_signed_in(client)
    wait(10)
    assert not is_signed_in(client)


def test_taps_do(client, child, wait):
    client.force_login(child)
    for _ in range(4):
        wait(10)
        assert client.post("/still-here/").status_code == 204


def test_staff_have_two_hours(client, teacher, wait):
    client.force_login(teacher)
    wait(119)
    assert is_signed_in(client)
    wait(5)
    assert not is_signed_in(client)

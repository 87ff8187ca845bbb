from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.db import connection
from django.http import QueryDict
from django.test import Client
from django.utils import timezone

from school.models import FailedTries
from school.sign_in import devices
from school.sign_in.errors import SignInError, WrongPicturesError
from school.sign_in.pictures import check_pictures
from school.sign_in.throttle import ACCOUNT, ADDRESS, DEVICE
from school.tasks import forget_expired_sign_ins
from tests.school.tapping import names_url, pictures_url, tap_pictures, tap_wrongly


@pytest.fixture
def low_ceiling(monkeypatch):
    monkeypatch.setattr(devices, "ADDRESS", replace(ADDRESS, tries=3))


def test_five_wrong_tries_hold_back_even_the_right_pictures(client, school_class, child):
    tap_wrongly(client, school_class, child, 5)
    tap_pictures(client, school_class, child)
    assert not get_user(client).is_authenticated
    assert "Ask your teacher" in client.get(pictures_url(school_class, child)).text


def test_signing_in_forgives_earlier_slips(client, school_class, child):
    for _ in range(2):
        tap_wrongly(client, school_class, child, 4)
        assert tap_pictures(client, school_class, child).url == "/"


def test_the_wait_doubles_up_to_a_quarter_of_an_hour():
    waits = [ACCOUNT.wait_after(count).total_seconds() / 60 for count in (4, 5, 6, 7, 8, 9, 9999)]
    assert waits == [0, 1, 2, 4, 8, 15, 15]


def test_the_wait_ends_by_itself(client, school_class, child, time_machine):
    tap_wrongly(client, school_class, child, 5)
    time_machine.move_to(timezone.now() + timedelta(seconds=61))
    assert tap_pictures(client, school_class, child).url == "/"


def test_one_childs_wrong_tries_hold_back_nobody_else(
    client, school_class, child, make_child, low_ceiling
):
    tap_wrongly(client, school_class, child, 30)
    assert tap_pictures(client, school_class, make_child()).url == "/"
    assert tap_pictures(Client(), school_class, make_child()).url == "/"


def test_a_card_works_during_a_wait(client, school_class, child):
    tap_wrongly(client, school_class, child, 5)
    client.post("/card/", {"secret": child.card_secret})
    assert get_user(client) == child


def test_guesses_on_many_connections_at_once_get_five_looks(transactional_db, child):
    def guess(_):
        try:
            check_pictures(child, QueryDict("pictures=star"))
        except SignInError as error:
            return type(error)
        finally:
            connection.close()

    with ThreadPoolExecutor(12) as pool:
        assert list(pool.map(guess, range(24))).count(WrongPicturesError) == 5


@pytest.mark.parametrize("username", ["teacher", "nobody"])
def test_wrong_passwords_slow_a_username_in_any_case_real_or_not(client, teacher, username):
    spellings = [username, username.upper(), username.title()] * 2
    answers = [client.post("/sign-in/", {"username": u, "password": "no"}) for u in spellings]
    assert [answer.status_code for answer in answers] == [200] * 5 + [429]


def test_unknown_codes_slow_that_device_only(client, school_class):
    for _ in range(DEVICE.tries):
        assert client.get("/c/CCCCCCC/").status_code == 404
    refused = client.get(names_url(school_class))
    assert refused.status_code == 429
    assert 0 < int(refused["Refresh"]) <= 60
    assert Client().get(names_url(school_class)).status_code == 200


def test_dropping_cookies_meets_the_ceiling_but_spares_the_classs_tablets(
    client, school_class, child, low_ceiling
):
    client.get(names_url(school_class))
    assert [Client().get("/c/CCCCCCC/").status_code for _ in range(4)] == [404, 404, 404, 429]
    assert tap_pictures(client, school_class, child).url == "/"
    assert Client(REMOTE_ADDR="192.0.2.7").get(names_url(school_class)).status_code == 200


def test_trying_many_usernames_meets_the_ceiling(client, db, low_ceiling):
    answers = [client.post("/sign-in/", {"username": f"u{n}", "password": "no"}) for n in range(4)]
    assert answers[-1].status_code == 429


def test_only_a_proxy_is_believed_about_the_address(rf, settings):
    def key(forwarded):
        return devices.address_tries(rf.get("/", headers={"X-Forwarded-For": forwarded})).key

    assert key("192.0.2.1") == key("192.0.2.2")
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    assert key("192.0.2.1") != key("192.0.2.2")
    assert key("192.0.2.1, 192.0.2.9") == key("192.0.2.2, 192.0.2.9")
    assert key("2001:db8::1") == key("2001:db8::2") != key("2001:db8:1::1")


def test_wrong_tries_are_forgotten_after_a_day(client, school_class, child, time_machine):
    tap_wrongly(client, school_class, child, 1)
    forget_expired_sign_ins()
    assert FailedTries.objects.exists()
    time_machine.move_to(timezone.now() + timedelta(hours=25))
    forget_expired_sign_ins()
    assert not FailedTries.objects.exists()

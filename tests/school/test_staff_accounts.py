from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from school.models import Action, PasswordLink, Role
from school.sign_in.links import make_link

NEW = {"new_password1": "plum jam on toast", "new_password2": "plum jam on toast"}


@pytest.fixture
def office(administrator):
    client = Client()
    client.force_login(administrator)
    return client


def test_an_invited_teacher_chooses_a_password_once(office, client, school_class):
    form = {"name": "María López", "role": "teacher", "classes": [school_class.pk]}
    link = office.post(reverse("school:invite"), form).context["link"]
    assert link.split("/")[-2] not in str(PasswordLink.objects.values())
    assert "maria.lopez" in client.get(link).text
    client.post(link, NEW)
    assert list(get_user(client).classes_taught.all()) == [school_class]
    assert Client().post(link, NEW).status_code == 404
    signed_in = Client().post(
        "/sign-in/", {"username": "Maria.Lopez", "password": NEW["new_password1"]}
    )
    assert signed_in.url == "/"


def test_an_invitation_sent_twice_makes_one_teacher(office, school):
    for _ in range(2):
        office.post(reverse("school:invite"), {"name": "Jo Li", "role": "teacher"})
    assert school.people.filter(name="Jo Li").count() == 1


def test_a_weak_password_does_not_use_the_link_up(client, teacher):
    link = make_link(person=teacher, by=None)
    assert "too common" in client.post(link, dict.fromkeys(NEW, "password")).text
    assert client.post(link, NEW).url == "/"


def test_a_link_dies_when_replaced_or_after_a_week(client, teacher, time_machine):
    first, second = (make_link(person=teacher, by=None) for _ in range(2))
    assert [client.get(link).status_code for link in (first, second)] == [404, 200]
    time_machine.move_to(timezone.now() + timedelta(days=7, minutes=1))
    assert client.get(second).status_code == 404


def test_changing_a_password_signs_other_devices_out(client, teacher):
    teacher.set_password("the old one")
    teacher.save()
    laptop = Client()
    for device in (client, laptop):
        device.force_login(teacher)
    assert client.post("/account/", {"old_password": "a guess", **NEW}).status_code == 200
    client.post("/account/", {"old_password": "the old one", **NEW})
    assert get_user(client).check_password(NEW["new_password1"])
    assert not get_user(laptop).is_authenticated


def test_a_change_of_role_is_in_the_audit_log(office, teacher, administrator, school):
    url = reverse("school:edit-staff", args=[teacher.pk])
    assert office.post(url, {"name": "T", "role": "student"}).context["form"].has_error("role")
    office.post(url, {"name": "T", "role": "administrator"})
    entry = school.audit_entries.get(action=Action.ROLE)
    assert (entry.by, entry.person, entry.kind) == (administrator, teacher, Role.ADMINISTRATOR)


def test_the_last_administrator_can_neither_step_down_nor_be_archived(office, administrator):
    form = {"name": "Admin", "role": "teacher"}
    for page in ("school:edit-staff", "school:archive-staff"):
        response = office.post(reverse(page, args=[administrator.pk]), form, follow=True)
        assert "needs an administrator" in response.text
    administrator.refresh_from_db()
    assert administrator.is_administrator
    assert administrator.is_active


def test_a_token_is_shown_once_and_an_administrator_can_revoke_it(office, client, teacher):
    client.force_login(teacher)
    token = client.post(reverse("school:new-token")).context["token"]

    def start_a_match():
        api = Client(headers={"Authorization": f"Token {token}"})
        return api.post("/api/v1/matches/", {"game": "adding"}, "application/json").status_code

    assert start_a_match() == 201
    page = office.get("/account/").text
    assert token[:8] in page
    assert token not in page
    office.post(reverse("school:revoke-token", args=[teacher.api_tokens.get().pk]))
    assert start_a_match() == 401

"""Every page of school/pages/, asked for by everyone who may not have it."""

import pytest
from django.urls import get_resolver, reverse

from school.tokens import issue_token

OPEN_TO_TEACHERS = ["classes", "new-class", "archive", "account", "own-language", "new-token"]
FOR_ADMINISTRATORS = ["checklist", "details", "staff", "invite", "year-end", "audit-log"]
OF_A_CLASS = ["class", "edit-class", "change-code", "cards", "archive-class", "restore-class"]
OF_A_CHILD = ["child", "reset-pictures", "child-card", "replace-card", "unlock-child"]
OF_A_CHILD += ["archive-child", "restore-child"]
OF_STAFF = ["edit-staff", "password-link", "unlock-staff", "archive-staff", "restore-staff"]


def urls(names, *args):
    return [reverse(f"school:{name}", args=args) for name in names]


@pytest.fixture
def of_the_class(school_class, child, teacher):
    issue_token(user=teacher)
    token = urls(["revoke-token"], teacher.api_tokens.get().pk)
    return urls(OF_A_CLASS, school_class.pk) + urls(OF_A_CHILD, child.username) + token


def opened(client, addresses):
    return [
        url
        for url in addresses
        if client.post(url).status_code != 404 or client.get(url).status_code not in (404, 405)
    ]


def test_these_lists_hold_every_page():
    listed = OPEN_TO_TEACHERS + FOR_ADMINISTRATORS + OF_A_CLASS + OF_A_CHILD + OF_STAFF
    names = {key for key in get_resolver("school.pages.urls").reverse_dict if isinstance(key, str)}
    assert names == {*listed, "revoke-token", "set-up"}


def test_a_childs_sign_in_opens_none(client, child, teacher, of_the_class):
    client.post("/card/", {"secret": child.card_secret})
    general = urls(OPEN_TO_TEACHERS + FOR_ADMINISTRATORS)
    assert opened(client, general + of_the_class + urls(OF_STAFF, teacher.pk)) == []


def test_a_teacher_keeps_to_their_own_classes(client, other_teacher, teacher, of_the_class):
    client.force_login(other_teacher)
    general = urls(FOR_ADMINISTRATORS)
    assert opened(client, general + of_the_class + urls(OF_STAFF, teacher.pk)) == []


def test_another_school_sees_nothing(client, other_administrator, teacher, of_the_class):
    client.force_login(other_administrator)
    assert opened(client, of_the_class + urls(OF_STAFF, teacher.pk)) == []
    for url in urls(OPEN_TO_TEACHERS[:-1] + FOR_ADMINISTRATORS):
        page = client.get(url).text
        assert "Oak" not in page
        assert ">Teacher</bdi>" not in page


def test_a_childs_number_is_not_one_of_staff(client, administrator, child):
    client.force_login(administrator)
    assert opened(client, urls(OF_STAFF, child.pk)) == []


@pytest.mark.parametrize("name", ["\x00", "9" * 30, "é" * 300])
def test_a_name_or_number_that_cannot_exist_is_not_found(client, administrator, name):
    client.force_login(administrator)
    numbered = urls(OF_A_CLASS + OF_STAFF, name) if name.isdigit() else []
    assert opened(client, urls(OF_A_CHILD, name) + numbered) == []

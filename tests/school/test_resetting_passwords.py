import re

import pytest
from django.test import Client
from django.urls import reverse

from school.models import PasswordLink
from school.tokens import issue_token

NEW = dict.fromkeys(["new_password1", "new_password2"], "a long new password")


@pytest.fixture
def reset(client, administrator, teacher):
    """Sends the Staff page's form as it was shown now, however often it is called."""
    teacher.set_password("the old password")
    teacher.save()
    client.force_login(administrator)
    url = reverse("school:password-link", args=[teacher.pk])
    state = state_in(client.get(reverse("school:staff")).text.partition(url)[2])
    return lambda **more: client.post(url, {"state": state, **more}, follow=True).text


def state_in(page):
    return re.search(r'name="state" value="(\w+)"', page)[1]


def link_in(page):
    return re.search(r'id="to-copy" value="([^"]+)"', page)[1]


def test_the_old_password_sessions_and_tokens_stop_at_once(reset, teacher):
    theirs, token = Client(), issue_token(user=teacher)
    theirs.force_login(teacher)
    reset()
    teacher.refresh_from_db()
    assert not teacher.check_password("the old password")
    assert theirs.get(reverse("school:account")).status_code == 302
    assert Client().get("/api/v1/matches/", HTTP_AUTHORIZATION=f"Token {token}").status_code == 401


def test_reloading_shows_the_same_link(reset, client, teacher):
    link = link_in(reset())
    bare = client.post(reverse("school:password-link", args=[teacher.pk])).text
    assert link_in(reset()) == link_in(bare) == link
    assert Client().get(link).status_code == 200


def test_reloading_after_the_link_is_used_leaves_the_new_password(reset, teacher):
    Client().post(link_in(reset()), NEW)
    assert "Nothing was changed" in reset()
    teacher.refresh_from_db()
    assert teacher.check_password(NEW["new_password1"])


def test_a_link_can_be_replaced_once_for_each_click(reset):
    page = reset()
    second, reloaded = (link_in(reset(state=state_in(page), replace="")) for _ in range(2))
    assert link_in(page) != second == reloaded
    assert Client().get(link_in(page)).status_code != 200


def test_another_browser_cannot_read_the_link(reset, administrator, teacher):
    link, other = link_in(reset()), Client()
    other.force_login(administrator)
    assert link_in(other.post(reverse("school:password-link", args=[teacher.pk])).text) != link


def test_reloading_an_invitation_shows_the_same_link(client, administrator):
    client.force_login(administrator)
    form = {"name": "Jo Li", "role": "teacher"}
    first, second = (link_in(client.post(reverse("school:invite"), form).text) for _ in range(2))
    assert (first, PasswordLink.objects.count()) == (second, 1)

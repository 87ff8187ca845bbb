import pytest
from django.contrib.auth import get_user
from django.urls import reverse

from school import archive
from school.picture_passwords import Picture
from school.sign_in.pictures import replace_card, reset_pictures
from tests.school.tapping import names_url, pictures_url, tap_pictures


def test_the_class_link_lists_its_own_children_only(client, school_class, child, make_child):
    stranger = make_child(classes=(), name="Zed")
    page = client.get(names_url(school_class)).text
    assert child.name in page
    assert stranger.name not in page


def test_a_code_is_found_however_it_is_typed(client, school_class, child):
    typed = f" {school_class.code[:3]}-{school_class.code[3:]} ".lower()
    assert child.name in client.get("/c/", {"code": typed}, follow=True).text


@pytest.mark.parametrize("code", ["CCCCCCC", "-", "é\x00", "C" * 500])
def test_no_name_is_shown_without_the_code(client, child, code):
    for url in (reverse("school:names", args=[code]), f"/c/{code}/{child.pk}/"):
        response = client.get(url)
        assert response.status_code == 404
        assert child.name not in response.text


def test_the_right_pictures_sign_a_child_in(client, school_class, child):
    assert tap_pictures(client, school_class, child).url == "/"
    assert get_user(client) == child


def test_the_right_pictures_in_another_order_do_not(client, school_class, child):
    response = tap_pictures(client, school_class, child, child.pictures[::-1], follow=True)
    assert "Not quite" in response.text
    assert not get_user(client).is_authenticated


def test_a_code_opens_no_child_of_another_class(client, school_class, make_child):
    tap_pictures(client, school_class, make_child(classes=()))
    assert not get_user(client).is_authenticated


def test_staff_have_no_pictures_that_an_empty_form_would_match(client, school_class, teacher):
    school_class.students.add(teacher)
    client.post(pictures_url(school_class, teacher))
    assert not get_user(client).is_authenticated


def test_signing_out_leads_to_the_names_of_the_tablets_class(client, school_class, child):
    tap_pictures(client, school_class, child)
    assert client.post("/sign-out/").url == names_url(school_class)
    assert client.get("/").url == names_url(school_class)


def test_the_names_sign_the_last_child_out(client, school_class, child):
    tap_pictures(client, school_class, child)
    client.get(names_url(school_class))
    assert not get_user(client).is_authenticated


def test_a_teacher_must_sign_out_before_children_use_the_device(
    client, school_class, child, teacher
):
    client.force_login(teacher)
    assert child.name not in client.get(names_url(school_class)).text
    page = client.post("/sign-out/", {"code": school_class.code}, follow=True).text
    assert child.name in page
    assert not get_user(client).is_authenticated


def test_new_pictures_replace_the_old_and_sign_the_child_out(client, school_class, child):
    old = child.pictures
    tap_pictures(client, school_class, child)
    reset_pictures(child=child)
    assert not get_user(client).is_authenticated
    tap_pictures(client, school_class, child, old)
    assert not get_user(client).is_authenticated
    assert len(set(child.pictures) & set(Picture)) == 3


def test_a_card_signs_its_child_in_over_whoever_was_there(client, child, teacher):
    client.force_login(teacher)
    client.post("/card/", {"secret": child.card_secret})
    assert get_user(client) == child


def test_a_replaced_card_is_useless_with_the_pictures_printed_on_it(client, child):
    secret, pictures = child.card_secret, child.pictures
    replace_card(child=child)
    assert client.post("/card/", {"secret": secret}).status_code == 404
    assert child.pictures != pictures


@pytest.mark.parametrize("secret", ["", "\x00", "0" * 32])
def test_a_made_up_card_signs_nobody_in(client, child, teacher, secret):
    assert client.post("/card/", {"secret": secret}).status_code == 404


def test_an_archived_child_has_no_way_in(client, school_class, child, api_as):
    api = api_as(child)
    child.set_password("three blind mice")
    child.save()
    archive.archive_person(person=child, by=None)
    tap_pictures(client, school_class, child)
    client.post("/card/", {"secret": child.card_secret})
    client.post("/sign-in/", {"username": child.username, "password": "three blind mice"})
    assert not get_user(client).is_authenticated
    assert api.post("/api/v1/matches/", {"game": "adding"}).status_code == 401

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse

from school.first_run import setup_code

FOUNDING = {
    "school_name": "Hill School",
    "time_zone": "Europe/London",
    "name": "Head",
    "username": "head",
    "password1": "plum jam on toast",
    "password2": "plum jam on toast",
}


def test_the_first_link_works_once_and_leads_to_the_checklist(client, db):
    link = reverse("school:set-up", args=[setup_code()])
    assert client.post(link, FOUNDING, follow=True).redirect_chain[-1][0] == "/school/"
    assert get_user(client).school.time_zone == "Europe/London"
    assert Client().get(link).status_code == 404


def test_the_checklist_gives_way_once_cards_are_printed(client, administrator, school_class, child):
    client.force_login(administrator)
    assert client.get("/").url == "/school/"
    client.get(reverse("school:cards", args=[school_class.pk]))
    assert client.get("/").url == reverse("dashboards:classes")


def test_an_unknown_time_zone_is_refused(client, administrator, school):
    client.force_login(administrator)
    for zone in ("Asia/Tokyo", "Mars/Olympus"):
        client.post(reverse("school:details"), {"name": zone, "time_zone": zone})
    school.refresh_from_db()
    assert (school.name, school.time_zone) == ("Asia/Tokyo", "Asia/Tokyo")


@pytest.mark.parametrize(
    ("host", "site_url", "warned"),
    [
        ("127.0.0.1:8000", "", True),
        ("192.0.2.5", "", False),
        ("localhost", "https://s.test", False),
    ],
)
def test_cards_warn_of_an_address_that_tablets_cannot_open(
    client, teacher, school_class, settings, host, site_url, warned
):
    settings.SITE_URL = site_url
    client.force_login(teacher)
    page = client.get(reverse("school:cards", args=[school_class.pk]), headers={"Host": host})
    assert ("only this computer" in page.text) == warned
    assert page.context["link"].startswith(site_url or f"http://{host}/")

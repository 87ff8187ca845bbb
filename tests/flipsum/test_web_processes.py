"""Two web processes on one data folder, each on a port of its own so that a test can choose."""

import re

import httpx
import pytest

from tests.site import Site, sign_in

PASSWORD = "a long password"
STAFF = f"""
from school.models import School, User
school = School.objects.create(name="Hill")
for name in "head", "jo":
    person = User(school=school, username=name, name=name, role="administrator")
    person.set_password({PASSWORD!r})
    person.save()
"""


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    arguments = "--only", "web", "--web-processes", "1"
    one, other = (Site(tmp_path_factory.mktemp("web"), *arguments) for _ in range(2))
    other.env = one.env
    with one, other:
        one.shell(STAFF)
        yield one, other


def post(browser, url, **form):
    return browser.post(url, data={"csrfmiddlewaretoken": browser.cookies["csrftoken"], **form})


def test_a_sign_out_counts_in_the_other_process(sites):
    one, other = sites
    with sign_in(one.local_url, "head", PASSWORD) as browser:
        copy = {"cookies": dict(browser.cookies), "trust_env": False, "timeout": 30}
        assert httpx.get(f"{other.local_url}/account/", **copy).status_code == 200
        post(browser, "/sign-out/")
        assert httpx.get(f"{other.local_url}/account/", **copy).status_code == 302


def test_a_revoked_token_is_refused_by_both(sites):
    api = sites[0].api("head")
    urls = [f"{site.local_url}/api/v1/classes/" for site in sites]
    assert [api.get(url).status_code for url in urls] == [200, 200]

    sites[0].run("tokens", "--revoke", api.headers["Authorization"].split()[1])

    assert [api.get(url).status_code for url in urls] == [401, 401]


def test_wrong_passwords_add_up_across_them(sites):
    with httpx.Client(trust_env=False, timeout=30) as browser:
        browser.get(f"{sites[0].local_url}/sign-in/")
        for number in range(5):
            post(browser, f"{sites[number % 2].local_url}/sign-in/", username="jo", password="no")
        page = post(browser, f"{sites[1].local_url}/sign-in/", username="jo", password=PASSWORD)

    assert not page.is_redirect
    assert re.search("too many", page.text, re.IGNORECASE)


def test_a_list_sent_to_one_is_imported_by_the_other(sites):
    one, other = sites
    with sign_in(one.local_url, "head", PASSWORD) as browser:
        path = post(browser, "/import/", names="Name,Class,Age\nAna,Oak,6").url.path
        assert "Imported" in post(browser, other.local_url + path, **{"import": ""}).text

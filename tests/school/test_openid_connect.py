import html
import re

import httpx
import pytest

from tests.school.provider import CLIENT_ID, CLIENT_SECRET, Provider
from tests.site import Site

PEOPLE = """
from school.models import School, User
school = School.objects.create(name="Hill")
for name, role in [("jo", "teacher"), ("gone", "teacher"), ("kid", "student")]:
    User.objects.create(school=school, username=name, name=name, role=role, recorded_age=7,
                        email=f"{name}@hill.test", is_active=name != "gone")
"""
JO = {"email": "Jo@Hill.test", "email_verified": True}


@pytest.fixture(scope="module")
def provider():
    with Provider() as provider:
        yield provider


@pytest.fixture(scope="module")
def site(tmp_path_factory, provider):
    site = Site(tmp_path_factory.mktemp("oidc"), "--only", "web")
    site.env |= {
        "FLIPSUM_OIDC_ISSUER": provider.url,
        "FLIPSUM_OIDC_CLIENT_ID": CLIENT_ID,
        "FLIPSUM_OIDC_CLIENT_SECRET": CLIENT_SECRET,
        "FLIPSUM_OIDC_NAME": "Hill",
        "NO_PROXY": "127.0.0.1",
    }
    with site:
        site.shell(PEOPLE)
        yield site


@pytest.fixture
def laptop(site):
    with httpx.Client(
        base_url=site.local_url, follow_redirects=True, trust_env=False, timeout=30
    ) as laptop:
        yield laptop


def come_as(laptop, provider, claims, start="/account/"):
    provider.claims = claims
    link = re.search(r'href="([^"]+)">Continue with Hill', laptop.get(start).text)[1]
    return laptop.get(html.unescape(link))


def is_signed_in(laptop):
    return laptop.get("/account/").url.path == "/account/"


def test_a_teacher_comes_back_to_the_page_that_they_asked_for(laptop, provider):
    page = come_as(laptop, provider, JO)
    assert page.url.path == "/account/"
    assert "jo, Teacher" in page.text


def test_but_not_to_another_site(laptop, provider):
    page = come_as(laptop, provider, JO, f"/sign-in/?next={provider.url}/elsewhere")
    assert page.url.port == laptop.base_url.port


@pytest.mark.parametrize(
    "change",
    [
        {"email": "stranger@hill.test"},
        {"email": "gone@hill.test"},
        {"email": "kid@hill.test"},
        {"email": ""},
        {"email_verified": False},
        {"xms_edov": False},
        {"aud": "another-site"},
        {"exp": 1},
    ],
)
def test_nobody_else_gets_in(laptop, provider, change):
    assert "You are not signed in" in come_as(laptop, provider, JO | change).text
    assert "/sign-in/" in laptop.get("/").url.path


def test_an_answer_that_this_browser_did_not_ask_for_is_refused(laptop):
    assert laptop.get("/oidc/school/callback/?code=x&state=y").status_code == 401
    assert not is_signed_in(laptop)


def test_a_provider_that_is_down_is_named_as_the_cause(laptop, provider, monkeypatch):
    monkeypatch.setattr(provider, "is_down", True)
    assert "cannot be reached" in come_as(laptop, provider, JO).text


def test_a_username_never_stands_in_for_a_missing_email_address(laptop, provider):
    claims = {"preferred_username": JO["email"], "upn": JO["email"], "email_verified": True}
    assert "sent no email address" in come_as(laptop, provider, claims).text
    assert not is_signed_in(laptop)


def test_microsofts_word_on_the_domain_counts_as_verifying_the_address(laptop, provider):
    come_as(laptop, provider, {"email": JO["email"], "xms_edov": True})
    assert is_signed_in(laptop)


AS_IF_MICROSOFT = """
from django.test import Client
from school.sign_in import oidc
oidc.NEEDING_HTTPS.add("127.0.0.1")
for host, secure in [("10.0.0.2", False), ("10.0.0.2", True), ("localhost:8000", False)]:
    page = Client(HTTP_HOST=host).get("/oidc/school/", secure=secure)
    print(page.status_code, "set up HTTPS" in page.text)
"""


def test_a_provider_that_needs_https_is_not_tried_without_it(site):
    assert site.shell(AS_IF_MICROSOFT).splitlines() == ["403 True", "302 False", "302 False"]

import itertools
import os
from random import Random

import pytest
from django.core.cache import cache
from django.utils import translation
from hypothesis import settings
from rest_framework.test import APIClient

from school.models import Role, School, SchoolClass, User
from school.tokens import issue_token
from tests.site import Site

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_make_parametrize_id(val, argname):
    """A file's bytes can hold the time, and pytest's processes must agree on every test's name."""
    return argname if isinstance(val, bytes) else None


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        imported = vars(item.module) if isinstance(item, pytest.Function) else {}
        uses_a_site = imported.keys() & {"Site", "StockSite", "releases"}
        if uses_a_site or "browser" in getattr(item, "fixturenames", ()):
            item.add_marker("slow")
    yield
    if "PYTEST_XDIST_WORKER" in os.environ:
        # The long files first, so that the processes finish together.
        items.sort(key=lambda item: not item.get_closest_marker("slow"))


@pytest.fixture(autouse=True, scope="session")
def _site_templates(tmp_path_factory):
    folder = tmp_path_factory.getbasetemp()
    # The folders of pytest's processes lie side by side in the run's.
    Site.templates = (
        folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder
    ) / "templates"


@pytest.fixture(autouse=True)
def _seeded_deals(monkeypatch):
    """A test meets the same deals and computer each time."""
    chance = Random(1)
    monkeypatch.setattr("games.services.SystemRandom", lambda: chance)


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()


@pytest.fixture
def school(db):
    return School.objects.create(name="Test School", time_zone="Europe/London")


@pytest.fixture
def make_person(school):
    numbers = itertools.count(1)

    def make(role, **fields):
        username = fields.setdefault("username", f"{role}{next(numbers)}")
        return User.objects.create(
            **{"school": school, "role": role, "name": username.title(), **fields}
        )

    return make


@pytest.fixture
def teacher(make_person):
    return make_person(Role.TEACHER, username="teacher")


@pytest.fixture
def administrator(make_person):
    return make_person(Role.ADMINISTRATOR, username="admin")


@pytest.fixture
def school_class(school, teacher):
    school_class = SchoolClass.objects.create(school=school, name="Oak")
    school_class.teachers.add(teacher)
    return school_class


@pytest.fixture
def make_child(make_person, school_class):
    """A child in `school_class`, or in the classes given."""

    def make(age=7, classes=(school_class,), **fields):
        child = make_person(Role.STUDENT, recorded_age=age, **fields)
        child.classes.set(classes)
        return child

    return make


@pytest.fixture
def child(make_child):
    return make_child(username="ana")


@pytest.fixture
def other_teacher(make_person):
    """A teacher of the same school who does not teach `school_class`."""
    return make_person(Role.TEACHER, username="other-teacher")


@pytest.fixture
def other_administrator(make_person):
    """The administrator of another school."""
    elsewhere = School.objects.create(name="Other School")
    return make_person(Role.ADMINISTRATOR, username="other-admin", school=elsewhere)


@pytest.fixture
def api_as(db):
    def client_for(user):
        return APIClient(HTTP_AUTHORIZATION=f"Token {issue_token(user=user)}")

    return client_for


@pytest.fixture(autouse=True)
def _in_english():
    """A request leaves its language active in the thread."""
    yield
    translation.deactivate()

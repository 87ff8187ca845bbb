import pytest
from django.core.cache import cache
from django.test import Client
from django.urls import reverse


@pytest.fixture
def live(client, teacher, school_class):
    """The address of one of the class's live pages, with the teacher signed in to `client`."""
    cache.clear()
    client.force_login(teacher)
    return lambda name="live", *args: reverse(f"dashboards:{name}", args=[school_class.pk, *args])


@pytest.fixture
def open_screen():
    """Do as a child's page does when it opens, and return what it is told."""

    def open_(child, match=None):
        tablet = Client()
        tablet.force_login(child)
        return tablet.post(reverse("live:check-in", args=[match.pk] if match else [])).json()

    return open_

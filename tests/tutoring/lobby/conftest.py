import pytest
from django.test import Client
from django.urls import reverse


class Tablet(Client):
    """A child's own device, with a screen open."""

    def __init__(self, child):
        super().__init__()
        self.child = child
        self.force_login(child)
        self.check_in()

    def check_in(self):
        return self.post(reverse("live:check-in")).json()

    def tap(self, name, *args, **data):
        return self.post(reverse(f"lobby:{name}", args=args), data, follow=True)

    def open(self, game, how="open", preset=0):
        self.tap(how, game, preset=preset, level=3, computers=1)
        self.child.refresh_from_db()
        return self.child.open_table

    def home(self):
        return self.get(reverse("tutoring:home")).text


@pytest.fixture
def tablet(make_child):
    """Of the child given, or of a new one."""
    return lambda child=None, **fields: Tablet(child or make_child(**fields))

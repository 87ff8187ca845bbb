import pytest
import time_machine
from django.utils import timezone

from games.tasks import run_clocks


@pytest.fixture
def friend(make_child):
    return make_child(username="ben")


@pytest.fixture
def after():
    """Let some seconds pass, do `meanwhile`, and run the clocks."""
    with time_machine.travel(timezone.now(), tick=False) as clock:

        def wait(seconds, meanwhile=lambda: None):
            clock.shift(seconds)
            meanwhile()
            run_clocks.delay()

        yield wait

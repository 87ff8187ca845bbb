import pytest

from tests.games.table.sitting import Device, dealt, play


@pytest.fixture
def ben(make_child):
    return make_child(username="ben", animal="owl")


@pytest.fixture
def adding(child, ben):
    """Ana wants 12 and is to flip. Ben wants 3."""
    return play(dealt("adding", [child, ben]), (0, "goal", 12), (1, "goal", 3))


@pytest.fixture
def anas(client, adding, child):
    return Device(client, adding, child)

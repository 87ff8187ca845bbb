import pytest


@pytest.fixture
def desk(client, teacher, school_class):
    """A browser in which `teacher` is signed in."""
    client.force_login(teacher)
    return client

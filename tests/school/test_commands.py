import pytest
from click.testing import CliRunner
from django.contrib.auth import get_user

from flipsum.cli import main
from school.models import School

NEW = {"new_password1": "plum jam on toast", "new_password2": "plum jam on toast"}


@pytest.fixture
def run(transactional_db):
    return lambda *arguments, typed=None: CliRunner().invoke(main, arguments, input=typed)


def test_a_further_school_gets_an_administrator_by_link(run, client, school):
    done = run("school", "Vale School", "--administrator", "Jo Li", "--time-zone", "Asia/Tokyo")
    client.post(done.stdout.strip(), NEW)
    user = get_user(client)
    assert user.is_administrator
    assert (user.school.name, user.school.time_zone) == ("Vale School", "Asia/Tokyo")


@pytest.mark.parametrize(
    ("name", "zone", "cause"),
    [("test school", "UTC", "already a school"), ("New", "Mars", "Mars"), (" ", "UTC", "required")],
)
def test_a_school_that_cannot_be_added_says_why(run, school, name, zone, cause):
    done = run("school", name, "--administrator", "Jo", "--time-zone", zone)
    assert (done.exit_code, School.objects.count()) == (1, 1)
    assert cause in done.stderr


def test_a_password_is_reset_by_link_or_typed(run, client, teacher):
    client.post(run("password", "Teacher").stdout.strip(), NEW)
    assert get_user(client) == teacher
    assert "too short" in run("password", "teacher", "--set", typed="abc\nabc\n").stderr
    run("password", "teacher", "--set", typed="a longer one\na longer one\n")
    teacher.refresh_from_db()
    assert teacher.check_password("a longer one")


def test_tokens_are_listed_and_revoked(run, teacher):
    first, second = (run("token", "teacher").stdout.strip() for _ in range(2))
    assert run("tokens", "--revoke", "").exit_code == 1
    assert run("tokens", "--revoke", first).exit_code == 0
    assert run("tokens", "teacher").stdout.split()[::3] == [second[:8]]

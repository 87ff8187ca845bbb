import pytest
import time_machine
from django.core.signing import BadSignature
from django.urls import reverse
from django.utils import timezone

from games.live.counters import read_counters
from games.live.presence import arrive
from games.live.screens import Screen, read_ticket
from games.services import Computer
from tests.games.together.tables import sit


def check_in(client, person, match):
    client.force_login(person)
    return client.post(reverse("live:check-in", args=[match.pk]))


def ticket_in(answer):
    return answer.json()["stream"].partition("?")[2]


def test_a_ticket_names_the_childs_own_seat_and_lasts_a_minute(client, child, friend):
    match = sit(child, friend)
    ticket = ticket_in(check_in(client, friend, match))
    assert read_ticket(ticket) == Screen(friend.pk, match.pk, (match.seats.get(number=1).pk,))
    with time_machine.travel(timezone.now().timestamp() + 62), pytest.raises(BadSignature):
        read_ticket(ticket)


def test_a_teacher_follows_a_match_without_counting_as_a_player(client, child, teacher):
    match = sit(child, Computer())
    assert read_ticket(ticket_in(check_in(client, teacher, match))) == Screen(match=match.pk)


@pytest.mark.parametrize("person", ["friend", "other_teacher", "other_administrator"])
def test_nobody_else_gets_a_ticket(client, child, request, person):
    match = sit(child, Computer())
    assert check_in(client, request.getfixturevalue(person), match).status_code == 404


def test_all_screens_are_read_in_two_queries(make_child, django_assert_num_queries):
    children = [make_child() for _ in range(5)]
    screens = [Screen(child.pk, sit(child, Computer()).pk) for child in children]
    for screen in screens:
        arrive(screen)
    with django_assert_num_queries(2):
        counters = read_counters(screens)
    assert [counters[screen.match] for screen in screens] == [{"table": 0}] * 5
    assert [counters[screen.student] for screen in screens] == [{"lesson": 0, "lobby": 0}] * 5

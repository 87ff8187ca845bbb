from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
import time_machine
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from games.models import Match, Presence
from games.services import stop_match
from tutoring.controls import controls_for
from tutoring.models import OpenTable, Place


def seating():
    return [seat.player or seat.level for seat in Match.objects.get().seats.all()]


def path(response):
    return response.redirect_chain[-1][0]


def test_a_table_for_two_starts_when_a_classmate_joins_and_the_host_goes_last(tablet):
    host, friend = tablet(name="<i>Ana</i>"), tablet()
    table = host.open("counting-race", preset=1)
    assert "Join &lt;i&gt;Ana&lt;/i&gt; for" in friend.home()
    assert Presence.objects.get(student=friend.child).lobby == 1
    arrived = path(friend.tap("join", table.pk))
    assert seating() == [friend.child, host.child]
    assert Match.objects.get().options["directions"] == ["down", "down"]
    assert host.check_in()["go"] == arrived
    assert not OpenTable.objects.exists()


def test_only_the_host_starts_a_table_that_has_room_and_never_alone(tablet):
    host, friend = tablet(), tablet()
    table = host.open("adding")
    host.tap("start")
    for _ in range(2):
        friend.tap("join", table.pk)
    friend.tap("start")
    friend.tap("computers", 2)
    assert not Match.objects.exists()
    host.tap("start")
    assert seating() == [friend.child, host.child]


def test_the_host_fills_seats_with_the_computer(tablet):
    host, friend = tablet(), tablet()
    table = host.open("adding")
    for _ in range(2):
        host.tap("computers", 1)
    friend.tap("join", table.pk)
    assert not Match.objects.exists()
    host.tap("computers", 99999999999999999999)
    assert seating() == [friend.child, 3, 3, host.child]


def test_those_waiting_learn_that_the_host_has_cancelled(tablet):
    host, friend = tablet(), tablet()
    friend.tap("join", host.open("adding").pk)
    host.tap("leave")
    refresh = friend.get(reverse("lobby:waiting"), headers={"HX-Request": "true"})
    assert refresh["HX-Redirect"] == reverse("lobby:gone")
    assert not Place.objects.exists()


def test_a_table_closes_when_its_host_plays_something_else(tablet):
    host = tablet()
    host.open("adding")
    assert "Your table" in host.home()
    host.post(reverse("tutoring:play"))
    assert not OpenTable.objects.exists()


def test_a_child_waits_at_one_table_at_a_time(tablet):
    first, second, friend = tablet(), tablet(), tablet()
    friend.open("matching")
    for host in (first, second):
        friend.tap("join", host.open("adding").pk)
    assert [table.friends for table in OpenTable.objects.all()] == [[], [friend.child]]


def test_nobody_is_seated_with_a_child_whose_screen_has_closed(tablet):
    host, gone, gone_host = tablet(), tablet(), tablet()
    gone.tap("join", host.open("adding").pk)
    deserted = gone_host.open("counting-race")
    with time_machine.travel(timezone.now().timestamp() + 30):
        host.tap("start")
        host.tap("join", deserted.pk)
    assert not Match.objects.exists()


def test_a_table_is_offered_only_to_classmates_who_may_choose_its_game(tablet):
    table = tablet().open("subtracting")
    stranger, too_young, no_choice = tablet(classes=()), tablet(age=5), tablet()
    controls = controls_for(no_choice.child)
    controls.free_choice = False
    controls.save()
    for other in (stranger, too_young, no_choice):
        assert "Join" not in other.home()
        assert path(other.tap("join", table.pk)) == reverse("lobby:gone")
    assert not Place.objects.exists()


def test_a_table_cannot_be_opened_for_a_game_that_is_not_on_offer(tablet):
    young = tablet(age=4)
    for game in ("adding", "chess"):
        assert young.tap("open", game, preset=0, level=1, computers=1).status_code == 404
    young.tap("open", "matching", preset=99, level=1, computers=1)
    assert not OpenTable.objects.exists()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("game", "seats"), [("counting-race", 2), ("adding", 4)])
def test_of_five_who_tap_at_once_just_enough_get_a_seat(tablet, game, seats):
    table = tablet().open(game)
    friends, together = [tablet() for _ in range(5)], Barrier(5, timeout=60)

    def join(friend):
        together.wait()
        try:
            return friend.post(reverse("lobby:join", args=[table.pk])).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(5) as pool:
        assert set(pool.map(join, friends)) == {302}
    assert len(seating()) == seats
    assert sum(bool(friend.check_in()["go"]) for friend in friends) == seats - 1


def test_back_from_a_match_leads_to_it_until_it_is_over(tablet):
    host, friend = tablet(), tablet()
    table = path(friend.tap("join", host.open("counting-race").pk))
    match = Match.objects.get()
    host.post(reverse("live:check-in", args=[match.pk]))
    assert host.get(reverse("lobby:waiting")).url == table
    stop_match(match=match)
    assert host.get(reverse("lobby:waiting")).url == reverse("tutoring:home")

from datetime import timedelta
from uuid import uuid4

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from analytics.services import analyse_now
from games.clocks import run_clocks
from games.models import Match
from games.services import Computer, create_match
from tutoring.models import Place


def seats_here(page):
    return tuple(player.seat for player in page.context["players_here"])


@pytest.fixture
def host(tablet):
    return tablet()


def sign_in(host, guest):
    return host.tap("guest", guest.pk, pictures=guest.picture_password.split())


def tap(tablet, match, seat, verb, value=""):
    match.refresh_from_db()
    move = {"seat": seat, "verb": verb, "value": value, "version": match.version, "key": uuid4()}
    return tablet.post(reverse("games:move", args=[match.pk]), move).status_code


def test_each_answer_is_logged_to_the_child_who_gave_it(host, child):
    host.open("fifty-or-under", "share")
    sign_in(host, child)
    match = Match.objects.get()
    moves = [(0, "push", 7), (1, "push", 5), (1, "announce", 11), (0, "protest", 12)]
    assert [tap(host, match, *move) for move in moves] == [200] * 4
    analyse_now()
    assert list(host.child.answers.values_list("given", "right")) == [(11, False)]
    assert list(child.answers.values_list("given", "right")) == [(12, True)]


def test_a_guest_opens_that_seat_on_that_tablet_and_nothing_else(host, child, tablet):
    guests_own = create_match(game="adding", options={}, players=[child, Computer()])
    host.open("fifty-or-under", "share")
    sign_in(host, child)
    match = Match.objects.exclude(pk=guests_own.pk).get()
    assert host.get(reverse("games:table", args=[guests_own.pk])).status_code == 404
    assert host.get(reverse("api:insights", args=[child.username])).status_code == 404
    assert tap(tablet(host.child), match, 0, "push", 7) == 404
    host.logout()
    host.force_login(host.child)
    assert tap(host, match, 0, "push", 7) == 404


def test_the_hosts_other_device_cannot_take_over_the_guests(host, child, tablet):
    host.open("adding", "share")
    sign_in(host, child)
    tablet(host.child).tap("start")
    assert not Match.objects.exists()


def test_three_can_share_and_signing_in_twice_seats_once(host, child, make_child):
    third = make_child()
    host.open("adding", "share")
    for guest in (child, child, third):
        sign_in(host, guest)
    host.tap("start")
    assert [seat.player for seat in Match.objects.get().seats.all()] == [child, third, host.child]


def test_a_double_tap_on_start_leads_to_the_table(host, child):
    host.open("adding", "share")
    sign_in(host, child)
    host.tap("start")
    second = host.tap("start")
    assert second.request["PATH_INFO"] == reverse("games:table", args=[Match.objects.get().pk])


def test_wrong_pictures_seat_nobody_and_guessing_is_slowed(host, child):
    host.open("adding", "share")
    pages = [host.tap("guest", child.pk, pictures=["no"]).text for _ in range(5)]
    assert ["pictures again" in page for page in pages] == [True] * 4 + [False]
    assert 'id="wait"' in pages[-1]
    assert sign_in(host, child).context["error"].seconds
    assert not Place.objects.exists()
    page = reverse("lobby:guest", args=[child.pk])
    assert 'id="wait"' in host.get(page).text
    with time_machine.travel(timezone.now().timestamp() + 61):
        host.check_in()
        assert "data-picture" in host.get(page).text


def test_only_a_classmate_who_may_choose_the_game_can_be_a_guest(host, make_child, teacher):
    host.open("subtracting", "share")
    for person in (make_child(classes=()), make_child(age=4), teacher, host.child):
        assert sign_in(host, person).status_code == 404


def test_a_shared_table_is_not_on_offer_to_other_devices(host, tablet):
    table, other = host.open("adding", "share"), tablet()
    assert "Join" not in other.home()
    other.tap("join", table.pk)
    assert not Place.objects.exists()


@pytest.fixture
def shared(host, child):
    """The host has announced a total, which their guest Ana is to check."""
    host.open("fifty-or-under", "share")
    sign_in(host, child)
    match = Match.objects.get()
    for move in [(0, "push", 7), (1, "push", 5), (1, "announce", 11)]:
        assert tap(host, match, *move) == 200
    return match


def test_nobody_is_hurried_at_a_shared_tablet(shared, time_machine):
    for minutes in (1, 4, 120):
        time_machine.move_to(shared.started_at + timedelta(minutes=minutes))
        shared.seats.update(seen_at=timezone.now())
        run_clocks()
    assert not shared.log.filter(actor="server").exists()


@pytest.mark.parametrize("first", [0, 1], ids=["guest", "host"])
def test_either_child_resumes_with_the_others_pictures(shared, host, child, tablet, first):
    host.post(reverse("school:sign-out"))
    children = [child, host.child]
    later, other = tablet(children[first]), children[1 - first]
    page = later.post("/play/", follow=True)
    assert [seat.player for seat in page.context["missing"]] == [other]

    way_in = reverse("games:friend", args=[shared.pk, 1 - first])
    assert later.post(way_in, {"pictures": ["no"]}).context["error"]
    assert later.get(reverse("games:table", args=[shared.pk])).status_code == 302
    page = later.post(way_in, {"pictures": other.picture_password.split()}, follow=True)
    later.post(reverse("live:check-in", args=[shared.pk]))

    assert seats_here(page) == (0, 1)
    assert tap(later, shared, 0, "protest", 12) == 200
    assert {seat.device for seat in shared.seats.all()} == {first}


@pytest.mark.parametrize("robot", [{}, {"robot": ""}], ids=["apart", "robot"])
def test_a_friend_who_is_not_there_keeps_their_seat(shared, host, child, tablet, robot):
    later = tablet(host.child)
    page = later.post(reverse("games:friends", args=[shared.pk]), robot, follow=True)
    friend, _ = page.context["scenes"][-1].players[0]
    assert friend.is_computer == bool(robot)

    assert seats_here(tablet(child).post("/play/", follow=True)) == (0,)


@pytest.mark.parametrize("how", ["choosing", "moving"])
def test_a_guest_who_moves_to_their_own_tablet_is_asked_only_there(
    shared, host, child, tablet, how
):
    own, table = tablet(child), reverse("games:table", args=[shared.pk])
    if how == "choosing":
        own.post(reverse("games:friends", args=[shared.pk]))
    else:
        assert tap(own, shared, 0, "protest", 12) == 200
    for device in (host, own, host):
        device.post(reverse("live:check-in", args=[shared.pk]))

    assert (seats_here(own.get(table)), seats_here(host.get(table))) == ((0,), (1,))
    assert tap(host, shared, 0, "accept") == 404

    way_in = reverse("games:friend", args=[shared.pk, 0])
    page = host.post(way_in, {"pictures": child.picture_password.split()}, follow=True)
    assert seats_here(page) == (0, 1)


def test_a_guests_own_match_is_kept_for_them(host, child, tablet):
    own = create_match(game="adding", options={}, players=[child, Computer()])
    assert tap(tablet(child), own, 0, "goal", 5) == 200
    host.open("fifty-or-under", "share")
    sign_in(host, child)
    assert Match.objects.filter(ended_at=None).count() == 2

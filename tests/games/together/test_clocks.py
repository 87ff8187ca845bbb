from datetime import timedelta

from django.utils import timezone

from games.live.presence import arrive, mark_seen
from games.live.screens import Screen
from games.models import Match
from games.services import Computer, leave_other_matches, stand_in
from tests.games.together.tables import at_table, by_server, move, play_to_a_claim, sit

HOUR = 3600


def test_a_silent_seat_abstains_once_the_wait_is_over(after, child, friend):
    match = play_to_a_claim(sit(child, friend))
    after(44)
    assert by_server(match) == []
    after(2)
    assert by_server(match) == [(1, "abstain")]


def test_a_longer_wait_is_kept_to(after, child, friend):
    match = play_to_a_claim(sit(child, friend, wait_seconds=120))
    after(119)
    assert by_server(match) == []
    after(2)
    assert by_server(match) == [(1, "abstain")]


def test_a_child_alone_with_the_computer_is_never_hurried(after, child):
    match = play_to_a_claim(sit(Computer(), child))
    after(2 * HOUR, at_table(match, 1))
    assert by_server(match) == []


def test_nobody_abstains_until_one_child_waits_for_another(after, child, friend):
    match = sit(Computer(), child, friend, game="fifty-race")
    assert match.position.state.claim.waiting == (1, 2)
    after(600, at_table(match, 1, 2))
    assert by_server(match) == []
    move(match, 1, "accept")
    after(46)
    assert by_server(match) == [(2, "abstain")]


def test_the_computer_plays_on_for_a_child_who_has_gone(after, child, friend):
    match = sit(child, friend)
    after(89, at_table(match, 1))
    assert by_server(match) == []
    after(2, at_table(match, 1))
    assert list(match.log.values_list("seat", "verb", "actor")) == [
        (0, "leave", "server"),
        (0, "goal", "computer"),
    ]


def test_a_child_who_is_still_there_gets_twice_as_long(after, child, friend):
    match = sit(child, friend)
    after(179, at_table(match, 0, 1))
    assert by_server(match) == []
    after(2, at_table(match, 0, 1))
    assert by_server(match) == [(0, "leave")]


def test_a_table_that_comes_back_from_a_break_keeps_its_seats(after, child, friend):
    match = sit(child, friend)
    after(900)
    first_back = Screen(friend.pk, match.pk, (match.seats.get(number=1).pk,))
    after(5, lambda: arrive(first_back))
    assert by_server(match) == []
    after(91, at_table(match, 1))
    assert by_server(match) == [(0, "leave")]


def test_a_move_just_in_time_keeps_the_seat(child, friend):
    match = sit(child, friend)
    as_the_clock_read_it = Match.objects.get()
    move(match, 0, "goal", 5)
    stand_in(match=as_the_clock_read_it, seat=0, version=0)
    assert by_server(match) == []


def test_the_time_limit_stops_the_match(after, child):
    match = sit(child, Computer(), ends_at=timezone.now() + timedelta(minutes=5))
    after(299)
    assert by_server(match) == []
    after(1)
    assert by_server(match) == [(None, "stop")]


def test_the_time_limit_holds_with_no_worker(child):
    match = sit(child, Computer(), ends_at=timezone.now())
    assert move(match, 0, "goal", 5).state.over
    assert [row.verb for row in match.log.all()] == ["stop"]


def test_abandoned_matches_are_closed_and_shared_ones_sooner(after, child, friend):
    alone, shared = sit(child, Computer()), sit(child, friend)
    after(HOUR + 1)
    assert (by_server(alone), by_server(shared)) == ([], [(None, "stop")])
    after(11 * HOUR)
    assert by_server(alone) == [(None, "stop")]


def test_a_broken_match_holds_up_no_other(after, child, friend, caplog):
    broken, sound = sit(child, friend), sit(child, friend)
    Match.objects.filter(pk=broken.pk).update(snapshot={})
    after(HOUR + 1)
    assert by_server(sound) == [(None, "stop")]
    assert str(broken.pk) in caplog.text


def test_children_who_sit_down_elsewhere_leave_nobody_waiting(child, friend, make_child):
    both, with_another = sit(child, friend), sit(make_child(), child, friend)
    new = sit(child, friend)
    leave_other_matches(students=[child, friend], keep=[new])
    assert by_server(both) == [(None, "stop")]
    assert by_server(with_another) == [(1, "leave"), (2, "leave")]
    assert by_server(new) == []


def test_time_in_which_nothing_could_be_saved_costs_no_child_their_seat(after, child, friend):
    match = sit(child, friend)
    after(10, at_table(match, 0, 1))
    # The streams stayed open through the outage, so neither screen checks in again.
    screen = Screen(seats=tuple(match.seats.values_list("pk", flat=True)))
    after(240, lambda: mark_seen([screen]))
    assert by_server(match) == []
    after(181, at_table(match, 0, 1))
    assert by_server(match) == [(0, "leave")]

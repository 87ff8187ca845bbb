"""The computer stands in for a child who is cut off, and gives the seat back."""

from random import Random

import pytest
from django.urls import reverse

from analytics.services import analyse_now
from dashboards.matches.review import Review
from games import bots, engine
from games.models import Match, Presence
from games.services import leave_match, leave_other_matches, return_to_seat, stand_in, stop_match
from tests.dashboards.teaching import url, words
from tests.games.seats import ApiSeat
from tests.games.table.sitting import Device, last_scene, lines
from tests.games.together.tables import at_table, by_server, move, sit


@pytest.fixture
def match(after, child, friend):
    """Ana chose a goal and was cut off. The computer has played her turn as far as a claim."""
    match = sit(child, friend)
    move(match, 0, "goal", 5)
    move(match, 1, "goal", 6)
    after(91, at_table(match, 1))
    match.refresh_from_db()
    assert by_server(match) == [(0, "leave")]
    return match


def check_in(client, student, match, **data):
    client.force_login(student)
    return client.post(reverse("live:check-in", args=[match.pk]), data).json()


def test_a_screen_that_comes_back_gets_the_seat_once(client, match, child):
    assert [check_in(client, child, match)["computers"] for _ in range(2)] == [[], []]
    assert by_server(match) == [(0, "leave"), (0, "return")]


def test_play_leads_back_to_the_seat(client, match, child):
    client.force_login(child)
    assert client.post("/play/").url == f"/matches/{match.pk}/"
    assert by_server(match)[-1] == (0, "return")


def test_a_move_that_was_held_up_is_refused_but_gets_the_seat_back(api_as, match, child):
    assert ApiSeat(api_as(child), match.pk).send("flip", 0, version=2).status_code == 409
    assert by_server(match)[-1] == (0, "return")


def test_the_computers_moves_are_not_told_as_the_childs_own(client, match, child):
    device = Device(client, match, child)
    reply = device.post("move", seat=0, verb="flip", value=0, version=2, key="late")
    assert (reply.status_code, len(reply.context["scenes"])) == (409, 1)


def test_a_screen_that_stayed_open_waits_for_a_tap(client, match, child):
    at_table(match, 0)()
    assert check_in(client, child, match, routine=1)["computers"] == [0]
    device = Device(client, match, child)
    assert [key.action for key in last_scene(device.get()).panel.keys] == ["return"]
    device.post("return")
    assert by_server(match)[-1] == (0, "return")


def test_the_partner_is_told_each_step(client, after, child, friend):
    match = sit(child, friend)

    def notice():
        return check_in(client, friend, match, routine=1)["notices"]["0"]["html"]

    after(30)
    assert "Waiting for Ana." in notice()
    stand_in(match=match, seat=0)
    assert "The robot is playing for Ana." in notice()
    check_in(client, child, match)
    assert "Ana is back!" in notice()
    leave_match(match=Match.objects.get(), seat=0)
    assert "Ana has left." in notice()
    assert Presence.objects.get(student=friend).lesson == 3


def test_a_seat_that_was_left_for_good_is_not_given_back(client, match, child, friend):
    leave_other_matches(students=[child], keep=[])
    assert check_in(client, child, match)["computers"] == [0]


def test_the_last_child_to_leave_does_not_end_the_match_of_one_who_is_away(match):
    leave_match(match=match, seat=1)
    assert not match.is_over
    assert [seat.is_computer for seat in match.seats.all()] == [False, True]


def test_a_child_who_returns_too_late_sees_the_end(client, match, child):
    stop_match(match=match)
    check_in(client, child, match)
    page = Device(client, match, child).get("table")
    assert last_scene(page).panel.mood == "end"
    assert "robot" not in lines(page)[-1]


@pytest.mark.parametrize("game", engine.CATALOGUE)
def test_every_move_is_put_down_to_whoever_made_it(client, teacher, child, friend, game):
    match, own, rng = sit(child, friend, game=game), [], Random(1)
    for turn in range(24):
        if match.is_over:
            break
        if turn % 8 == 2:
            stand_in(match=match, seat=0)
        elif turn % 8 == 6:
            return_to_seat(match=match, seat=0)
        seats = [each for each in match.position.to_move if not match.seated[each].is_computer]
        for seat in seats[:1]:
            view = engine.view_of(match.position, seat)
            move(match, *bots.choose(view, bots.Memory(), level=2, focus=(), rng=rng)[0])
            own += [view.version + 1] * (seat == 0)
    stop_match(match=match)
    analyse_now()

    anas = match.log.filter(seat=0, actor="child")
    assert [row.version for row in anas] == own
    assert {answer.number for answer in child.answers.all()} <= {row.number for row in anas}
    assert match.cursor.read_to == match.log_length
    review = Review(match)
    assert [v for v in range(1, match.version + 1) if review.entry_at(v).who == "Ana"] == own


def test_the_review_names_the_computer_for_its_moves(client, teacher, match, child):
    check_in(client, child, match)
    stop_match(match=match)
    client.force_login(teacher)

    page = client.get(url("match", match.pk), {"move": 3})

    assert "The computer, for Ana, flipped a card" in words(page)
    assert "Ana got the seat back" in words(page)
    assert [player.name.text for player, _ in page.context["scene"].players] == ["Robot", "Ben"]

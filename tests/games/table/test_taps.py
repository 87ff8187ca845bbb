"""What a tap gets back, and what it leaves in the log."""

import pytest
from django.test import Client

from games.services import Computer
from tests.games.table.sitting import Device, dealt, labels, last_scene, lines


def test_a_flip_is_logged_and_shown(anas, adding):
    reply = anas.move(0, "flip", 0)
    assert reply.status_code == 200
    assert "Card 1: 7" in labels(reply)
    assert adding.log.last().as_move() == (0, "flip", 0)


def test_a_repeated_key_adds_nothing(anas, adding):
    replies = [anas.move(0, "flip", 0, version=2, key="same") for _ in range(2)]
    assert [reply.status_code for reply in replies] == [200, 200]
    assert adding.log.count() == 3


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"verb": "flip", "value": 20}, 400),
        ({"verb": "flip", "value": "seven"}, 400),
        ({"verb": "flip", "value": 10**30}, 400),
        ({"verb": "flip\0", "value": 1}, 400),
        ({"verb": "announce", "value": 12}, 400),
        ({"verb": "stop"}, 400),
        ({"verb": "flip", "value": 1, "key": ""}, 400),
        ({"verb": "flip", "value": 1, "version": 1}, 409),
    ],
)
def test_a_refused_move_gets_the_table_as_it_stands(anas, adding, fields, status):
    reply = anas.move(0, **fields)
    assert reply.status_code == status
    assert last_scene(reply).version == adding.log.count() == 2


def test_a_device_cannot_move_for_a_seat_that_is_elsewhere(client, adding, ben):
    assert Device(client, adding, ben).move(0, "flip", 0).status_code == 404
    assert adding.log.count() == 2


def test_only_its_players_reach_a_table(client, adding, make_child):
    stranger = Device(client, adding, make_child())
    replies = [stranger.get("table"), stranger.get("scenes")]
    replies += [stranger.post(name, seat=0) for name in ("move", "hint", "leave")]
    assert {reply.status_code for reply in replies} == {404}
    assert Client().get(stranger.url("table")).status_code == 302


def test_moves_past_the_pace_are_refused(anas, adding, settings, time_machine):
    settings.MOVES_PER_SECOND = 1
    time_machine.move_to(adding.started_at, tick=False)
    assert [anas.move(0, "flip", place).status_code for place in (0, 1)] == [200, 429]
    assert adding.log.count() == 3


def test_leaving_hands_the_seat_to_the_computer(anas, adding):
    assert [anas.post("leave", seat=0).url for _ in range(2)] == ["/", "/"]
    assert adding.log.filter(kind="hand-over").count() == 1
    assert lines(anas.get("table")) == ["The robot is finishing this game for you."]


def test_staff_play_a_try_out_in_their_own_seat(client, teacher):
    device = Device(client, dealt("adding", [teacher, Computer()]), teacher)
    assert device.get("table").status_code == 200
    assert last_scene(device.move(0, "goal", 12)).seat == 0


def test_names_and_words_stay_text(client, make_child, ben):
    child = make_child(name="<i>{n}</i>")
    match = dealt("matching", [child, ben], faces="words", words=["<b>x</b>"] * 10)
    device = Device(client, match, child)
    page = device.move(0, "flip", 0).text + device.get("table").text
    assert "&lt;i&gt;{n}" in page
    assert "&lt;b&gt;x" in page
    assert "<i>{n}" not in page
    assert "<b>x" not in page


def test_a_tap_takes_few_queries(anas, django_assert_max_num_queries):
    fields = {"seat": 0, "verb": "flip", "value": 0, "version": 2, "key": "k"}
    with django_assert_max_num_queries(16):
        anas.client.post(anas.url("move"), fields)

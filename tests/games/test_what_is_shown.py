import pytest

from games import engine
from games.models import Match
from games.services import Computer, stop_match
from tests.games.seats import ApiSeat, match_in_order


def test_a_reply_does_not_depend_on_cards_that_are_face_down(api_as, make_child):
    replies = []
    for rest in [*range(2, 10), *range(10)], [*range(9, -1, -1), *range(2, 10)]:
        children = [make_child(), make_child()]
        match = match_in_order(children, "matching")
        Match.objects.filter(pk=match.pk).update(layout=[0, 1, *rest])
        seat = ApiSeat(api_as(children[0]), match.pk)
        views = [seat.move(*move) for move in (("flip", 0), ("flip", 1), ("pass",))]
        replies.append([{**view, "id": None} for view in views])

    assert replies[0] == replies[1]
    assert replies[0][1]["face_up"] == [[0, 0], [1, 1]]


def test_events_go_back_to_the_seats_last_move_and_no_further(api_as, make_child):
    children = [make_child(), make_child()]
    match = match_in_order(children, "matching")
    first, second = (ApiSeat(api_as(child), match.pk) for child in children)
    for move in ("flip", 3), ("flip", 4), ("pass",):
        first.move(*move)

    def cards(seat):
        return [event["card"] for event in seat.view["events"] if "card" in event]

    assert (cards(first), cards(second)) == ([], [3, 4])
    second.move("flip", 9)
    assert (cards(first), cards(second)) == ([9], [9])


def test_a_hidden_number_is_shown_to_its_hider_alone(api_as, make_child, teacher):
    children = [make_child(), make_child()]
    match = match_in_order(children, "more-or-less")
    hider, *others = (ApiSeat(api_as(person), match.pk) for person in (*children, teacher))

    assert hider.move("hide", 7)["table"]["hidden"] == 7
    for other in others:
        assert other.view["table"]["hidden"] is None
        assert other.view["events"] == [{"kind": "hide", "seat": 0, "secret": True}]


def test_a_player_gets_the_record_only_once_it_is_over(api_as, child, teacher):
    match = match_in_order([child, Computer()])
    seat = ApiSeat(api_as(child), match.pk)
    seat.move("goal", 11)

    assert seat.client.get(f"{seat.url}record/").status_code == 404
    assert api_as(teacher).get(f"{seat.url}record/").json()["moves"][0] == [0, "goal", 11]
    stop_match(match=match)
    assert engine.replay(seat.client.get(f"{seat.url}record/").json()).winners == (0, 1)


@pytest.mark.parametrize("outsider", ["classmate", "other_teacher", "other_administrator"])
def test_anyone_else_finds_no_match(request, api_as, child, make_child, outsider):
    match = match_in_order([child, Computer()])
    stop_match(match=match)
    person = make_child() if outsider == "classmate" else request.getfixturevalue(outsider)
    seat = ApiSeat(api_as(person), match.pk)

    assert seat.client.get(seat.url).status_code == 404
    assert seat.client.get(f"{seat.url}record/").status_code == 404
    assert seat.send("goal", 1, version=0).status_code == 404


def test_a_teacher_looks_on_but_cannot_move(api_as, child, teacher):
    seat = ApiSeat(api_as(teacher), match_in_order([child, Computer()]).pk)

    assert (seat.view["seat"], seat.view["legal"]) == (None, {})
    assert seat.send("goal", 1).status_code == 404

"""Several children answer one claim, each from the version at which they saw it."""

import pytest

from analytics.services import analyse_now
from games.selectors import record_of
from games.services import Computer
from tests.games.seats import ApiSeat, log_of, match_in_order


@pytest.fixture
def table(api_as, make_child):
    """Seat 0 has said 11 for 7+5. Two more children and the computer have yet to answer."""
    children = [make_child() for _ in range(3)]
    match = match_in_order([*children, Computer()])
    seats = [ApiSeat(api_as(child), match.pk) for child in children]
    for seat in seats:
        seat.move("goal", seat.view["legal"]["goal"][0])
    for move in ("flip", 7), ("flip", 5), ("announce", 11):
        version = seats[0].move(*move)["version"]
    return match, seats, version


def test_the_computer_answers_only_after_every_child(table):
    match, seats, version = table
    assert seats[1].move("accept", version=version)["to_move"] == [2, 3]

    seats[2].move("accept", version=version)

    assert [row[2:] for row in log_of(match)[-3:]] == [
        (1, "accept", None),
        (2, "accept", None),
        (3, "protest", 12),
    ]


def test_an_answer_just_after_a_protest_is_logged_as_late(table):
    match, seats, version = table
    seats[1].move("protest", 12, version=version)
    seats[1].move("flip", 0)
    record = record_of(match)

    view = seats[2].move("protest", 13, version=version)

    late = match.log.last()
    assert (late.kind, late.as_move()) == ("late-answer", (2, "protest", 13))
    assert late.question == {"kind": "sum", "terms": [7, 5]}
    assert view["version"] == version + 2
    assert record_of(match) == record


@pytest.mark.parametrize("next_claim", [4, 12])
def test_a_late_answer_is_evidence_on_its_own_claim_and_not_a_later_one(table, next_claim):
    match, seats, version = table
    for move in ("protest", 12), ("flip", 1), ("flip", 2), ("announce", next_claim):
        seats[1].move(*move)
    seats[0].move("protest", 3)

    seats[2].move("protest", 12, version=version)

    assert analyse_now() == 0
    answers = match.seats.get(number=2).player.answers
    assert list(answers.values_list("skill", "right")) == [("7+5", True)]


def test_a_late_answer_is_held_to_the_rules_and_counts_once(table):
    _, seats, version = table
    seats[1].move("protest", 12, version=version)

    assert seats[2].send("protest", 11, version=version).status_code == 400
    assert seats[2].send("accept", version=version).status_code == 200
    assert seats[2].send("protest", 12, version=version).status_code == 409


def test_nobody_answers_twice_or_answers_their_own_claim(table):
    match, seats, version = table
    seats[1].move("accept", version=version)
    logged = log_of(match)

    assert seats[1].send("protest", 12, version=version).status_code == 409
    assert seats[0].send("accept", version=version).status_code == 409
    assert seats[2].send("accept", version=version - 1).status_code == 409
    assert log_of(match) == logged


def test_judgements_of_one_round_may_overtake_each_other(api_as, make_child):
    children = [make_child(), make_child()]
    match = match_in_order(children, "bigger-one-place")
    seats = [ApiSeat(api_as(child), match.pk) for child in children]
    for seat, card in zip(seats, (3, 8), strict=True):
        seat.move("flip", card)
        seat.move("announce", card)

    seats[1].move("judge", 8, version=4)

    assert seats[0].move("judge", 8, version=4)["scores"] == [0, 1]

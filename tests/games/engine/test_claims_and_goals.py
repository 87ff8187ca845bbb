import pytest

from tests.games.engine.playing import play, refuses_last

SEVEN_AND_FIVE = "0 goal 11, 1 goal 6, 2 goal 7, 0 flip 7, 0 flip 5,"


@pytest.mark.parametrize(
    ("answers", "referee", "score", "mistakes"),
    [
        ("2 accept, 1 accept", False, 1, (5, 6, 7)),
        ("2 abstain, 1 abstain", False, 1, (5,)),
        ("2 abstain, 1 abstain", True, 0, (5,)),
        ("2 protest 13", False, 0, (5, 6)),
        ("1 accept, 2 protest 12", False, 0, (5, 6)),
    ],
)
def test_untrue_claim_to_the_goal(answers, referee, score, mistakes):
    result = play("adding", f"{SEVEN_AND_FIVE} 0 announce 11, {answers}", 3, referee=referee)

    assert (result.scores[0], result.mistakes) == (score, mistakes)


@pytest.mark.parametrize(
    "answers", ["0 accept", "1 accept, 1 protest 12", "1 protest 11", "1 protest 1000"]
)
def test_window_takes_one_answer_from_each_other_seat(answers):
    assert refuses_last("adding", f"{SEVEN_AND_FIVE} 0 announce 11, {answers}", 3)


def test_goal_is_changed_only_before_an_attempt():
    assert refuses_last("adding", "0 goal 1, 1 goal 2, 0 flip 0, 0 change_goal 3")
    assert refuses_last("adding-race", "0 change_goal 3")


def test_third_card_goes_by_the_number_claimed():
    flipped = "0 goal 11, 1 goal 6, 0 flip 7, 0 flip 5,"
    third = "0 announce 10, 1 accept, 0 flip 0, 0 announce 12"

    assert play("adding-two-or-three", flipped + third).mistakes == (4, 5)
    assert refuses_last("adding-two-or-three", flipped + "0 announce 12, 1 accept, 0 flip 0")
    assert refuses_last("adding-two-or-three", flipped + "0 announce 10, 1 protest 12, 0 flip 0")


def test_card_plus_ten_never_makes_the_goal():
    moves = "0 goal 13, 1 goal 6, 0 flip 3, 0 plus_ten 3, 0 announce 13, 1 accept,"

    assert play("adding-plus-ten", moves).scores == (0, 0)
    assert play("adding-plus-ten", moves + "0 flip 0, 0 announce 13, 1 accept").scores == (1, 0)


def test_overturned_ten_ends_the_attempt():
    moves = "0 goal 13, 1 goal 6, 0 flip 3, 0 plus_ten 3, 0 announce 31, 1 protest 13"

    assert play("adding-plus-ten", moves).to_move == (1,)


def test_ten_is_called_once_on_either_card_of_a_difference():
    called = "0 goal 5, 1 goal 6, 0 flip 7, 0 flip 2, 0 plus_ten 2, 0 announce 12, 1 accept,"

    assert play("subtracting-plus-ten", called + "0 announce 5, 1 accept").scores == (1, 0)
    assert refuses_last("subtracting-plus-ten", called + "0 plus_ten 7")


def test_course_of_one_goal_is_won_at_once():
    moves = "0 flip 4, 0 flip 5, 0 announce 9, 1 accept"

    assert play("adding-race", moves, courses=[[9, 9], [3, 3]]).winners == (0,)

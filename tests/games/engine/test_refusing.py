import pytest

from games.engine import replay
from tests.games.engine.playing import play, record, refuses_last


@pytest.mark.parametrize(
    "move",
    [
        *("flip", None, [], [0], {"seat": 0}, [0, 3], [0, ["flip"], 3], [0, "flip", 3, 4]),
        *([0, "flip"], [0, "flip", None], [0, "flip", "3"], [0, "flip", 3.0], [0, "flip", True]),
        *([False, "flip", 3], [None, "flip", 3], [-2, "flip", 3], [1, "flip", 3]),
        *([0, "flip", -1], [0, "flip", 20], [0, "Flip", 3], [0, "abstain"]),
        *([0, "stop"], [None, "stop", None], [None, "stop", 1]),
    ],
    ids=repr,
)
def test_replay_ends_at_a_refused_move(move):
    result = replay({**record("matching"), "moves": [move, [None, "stop"]]})

    assert (result.refused, result.over, result.to_move) == (0, False, (0,))


def test_verb_without_a_value_takes_none():
    assert refuses_last("matching", "0 flip 0, 0 flip 1, 0 pass 0")


def test_stop_shares_the_win_at_nought_and_is_the_last_move():
    assert play("matching", "stop", players=3).winners == (0, 1, 2)
    assert refuses_last("matching", "stop, stop")


@pytest.mark.parametrize(
    "game", ["more-or-less", "adding-to-fifty", "fifty-race", "fifty-or-under"]
)
def test_stop_leaves_no_winner_where_scores_are_not_points(game):
    result = play(game, "stop")

    assert (result.over, result.winners, result.to_move) == (True, (), ())

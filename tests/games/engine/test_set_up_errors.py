import re

import pytest

from games.engine import SetupError, replay
from tests.games.engine.playing import play, record

DECK = [*range(10)] * 2


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ([], "JSON object"),
        ({}, "game must be a name"),
        ({"game": "snap", "players": 2}, "no game 'snap'"),
        (record("adding", players=5), "2 to 4 players"),
        (record("counting-race", players=3), "for 2 players"),
        (record("adding", players=2.0), "players must be a whole number"),
        (record("matching", target=9), "no option 'target'"),
        (record("counting-race", elevens=False), "no option 'elevens'"),
        (record("subtracting-race", hand="difference"), "no option 'hand'"),
        (record("fifty-race", remove_cards=False), "no option 'remove_cards'"),
        (record("adding-to-fifty", referee=True), "no option 'referee'"),
        (record("making-nines", target=11), "from 8 to 10"),
        (record("fifty-race", target=19), "from 20 to 89"),
        (record("fifty-or-under", target=90), "from 10 to 89"),
        (record("adding", points=True), "points must be a whole number"),
        (record("adding", low=None), "low must be a whole number"),
        (record("adding", referee=1), "true or false"),
        (record("adding-three-cards", low=0), "from 1 to 26"),
        (record("adding", players=3, low=4, high=5), "one goal for each player"),
        (record("more-or-less", markers=[4, 6]), "markers[1]"),
        (record("tens-race", directions=["up"]), "list of two"),
        (record("adding-race", hand="difference"), "hand must be"),
        (record("adding-race", courses=[[5, 19], [19, 5]]), "from 0 to 18"),
        (record("adding-race", courses=[[5, 9], [5, 8]]), "equally long"),
        (record("subtracting-race", courses=[[0, 4], [9, 5]]), "reversed"),
        ({**record("adding"), "options": None}, "options must be an object"),
        ({**record("adding"), "moves": {}}, "moves must be a list"),
        ({**record("adding"), "layout": None}, "these 20 cards"),
        ({**record("adding"), "layout": [*DECK[:-1], 8]}, "these 20 cards"),
        ({**record("adding"), "layout": [False, *DECK[1:]]}, "these 20 cards"),
        ({**record("teens-race", elevens=True), "layout": DECK}, "these 22 cards"),
        ({**record("more-or-less"), "layout": DECK}, "no layout"),
    ],
)
def test_error_names_its_cause(written, cause):
    with pytest.raises(SetupError, match=re.escape(cause)):
        replay(written)


@pytest.mark.parametrize("layout", [None, []])
def test_game_without_face_down_cards_takes_an_empty_layout(layout):
    assert replay({**record("fifty-or-under"), "layout": layout}).to_move == (0,)


def test_options_may_be_at_their_limits():
    assert play("adding", players=4, low=15, high=18, points=29).scores == (0, 0, 0, 0)
    assert play("adding-race", hand="plus-ten", courses=[[28, 28], [0, 0]]).to_move == (0,)

from random import Random

from games.bots import Computer, play_match
from games.bots.pushing import winning_pushes
from games.engine import deal

FIRST_PLAYER_WINS = [n for n in range(10, 90) if winning_pushes(range(10), range(10), n)]


def test_first_player_wins_eighteen_of_the_eighty_targets():
    assert len(FIRST_PLAYER_WINS) == 18
    assert not {20, 30, 50} & set(FIRST_PLAYER_WINS)


def test_top_level_always_wins_from_the_winning_seat():
    for target in (*range(10, 51), 73, 88, 89):
        rng, seat = Random(target), int(target not in FIRST_PLAYER_WINS)
        players = [Computer(1 + target % 3)] * 2
        players[seat] = Computer(3)

        *_, last = play_match(deal("fifty-or-under", {"target": target}, rng=rng), players, rng=rng)

        assert last.step.after.winners == (seat,), target

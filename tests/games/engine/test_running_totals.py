from tests.games.engine.playing import play, refuses_last

EIGHTEEN = "0 flip 9, 0 flip 19, 0 announce 18, 1 accept,"


def test_table_keeps_the_true_total_whatever_is_claimed():
    moves = "0 push 9, 1 push 5, 1 announce 15,"

    assert play("fifty-or-under", moves).scores == (9, 0)
    assert play("fifty-or-under", moves + "0 accept").scores == (9, 14)


def test_nothing_is_claimed_while_the_total_is_nought():
    assert play("fifty-or-under", "0 push 0, 1 push 4").to_move == (0,)


def test_card_is_pushed_once():
    assert refuses_last("fifty-or-under", "0 push 0, 1 push 0, 0 push 0")


def test_passing_the_target_gives_the_win_to_one_who_added_nought():
    moves = (
        "0 flip 9, 0 flip 19, 0 announce 18, 1 protest 1,"
        "1 flip 0, 1 flip 10, 1 announce 0, 0 protest 1, 1 announce 18, 0 protest 1,"
        "2 flip 1, 2 flip 2, 2 announce 3, 0 protest 1, 2 announce 21, 0 protest 1"
    )

    assert play("adding-to-fifty", moves, players=3, target=20).winners == (1,)


def test_cards_leave_only_if_asked():
    assert play("adding-to-fifty", EIGHTEEN + "1 flip 9").to_move == (1,)
    assert refuses_last("adding-to-fifty", EIGHTEEN + "1 flip 9", remove_cards=True)


def test_adding_past_the_target_is_a_mistake_but_passing_never_is():
    other_passes = "1 flip 1, 1 flip 2, 1 announce 3, 0 accept, 1 pass,"
    result = play("fifty-race", f"{EIGHTEEN} 0 add, {other_passes} {EIGHTEEN} 0 add", target=20)

    assert (result.scores, result.mistakes, result.to_move) == ((18, 0), (14,), (1,))

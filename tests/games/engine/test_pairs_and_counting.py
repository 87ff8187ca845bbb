from tests.games.engine.playing import play, refuses_last


def pairs(seat, *places):
    return "".join(f"{seat} flip {a}, {seat} flip {b}, {seat} take," for a, b in places)


def collect(seat, *places):
    return "".join(f"{seat} flip {place}, {seat} take {place}," for place in places)


def test_making_eights_ends_with_the_nines_left():
    eights = [(n, 18 - n) for n in range(9)]

    assert not play("making-nines", pairs(0, *eights[:-1]), target=8).over
    assert play("making-nines", pairs(0, *eights), target=8).winners == (0,)


def test_card_cannot_be_flipped_twice_or_once_it_has_left():
    assert refuses_last("matching", "0 flip 3, 0 flip 3")
    assert refuses_last("matching", pairs(0, (3, 13)) + "0 flip 3")


def test_new_goal_is_written_before_flipping_and_never_repeats():
    made = "0 goal 3, 1 goal 4," + pairs(0, (3, 13))

    assert refuses_last("match-a-goal", made + "0 flip 0")
    assert refuses_last("match-a-goal", made + "0 goal 4")
    assert play("match-a-goal", made + "0 goal 5").to_move == (0,)


def test_player_with_no_goal_left_is_skipped():
    rest = "".join(f"0 goal {n}," + pairs(0, (n, n + 10)) for n in range(2, 10))
    moves = "0 goal 0, 1 goal 1," + pairs(0, (0, 10)) + rest + "1 flip 1, 1 flip 11, 1 pass,"

    assert play("match-a-goal", moves).to_move == (1,)
    assert play("match-a-goal", moves + pairs(1, (1, 11))).scores == (9, 1)


def test_counting_pass_needs_two_cards_up():
    assert refuses_last("counting-race", "0 flip 5, 0 pass")
    assert refuses_last("counting-race", "0 flip 5, 0 flip 6, 0 flip 7")
    assert refuses_last("counting-race", "0 flip 5, 0 take 0")


def test_wrong_take_and_missed_card_are_mistakes_that_pass_the_turn():
    result = play("counting-race", "0 flip 5, 0 take 5, 1 flip 0, 1 flip 5, 1 pass")

    assert (result.mistakes, result.to_move, result.scores) == ((1, 4), (0,), (0, 0))


def test_elevens_count_down_to_a_second_one():
    moves = collect(0, 0, 1, *range(9, 1, -1))
    down = ["down", "up"]

    assert play("teens-race", moves, directions=down).winners == (0,)
    assert not play("teens-race", moves, directions=down, elevens=True).over
    assert play("teens-race", moves + collect(0, 21), directions=down, elevens=True).winners == (0,)

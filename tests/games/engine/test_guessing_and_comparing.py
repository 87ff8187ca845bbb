from tests.games.engine.playing import play, refuses_last

THREE_MISSES = "0 hide 9, 1 guess 0, 0 more, 1 guess 1, 0 more, 1 guess 2,"


def test_last_wrong_guess_is_still_answered():
    waiting = play("more-or-less", THREE_MISSES, markers=[4, 3])
    answered = play("more-or-less", THREE_MISSES + "0 more", markers=[4, 3])

    assert (waiting.scores, waiting.to_move) == ((4, 0), (0,))
    assert (answered.scores, answered.to_move) == ((7, 0), (1,))


def test_number_is_guessed_once_a_round():
    assert refuses_last("more-or-less", "0 hide 9, 1 guess 0, 0 more, 1 guess 0")


def test_markers_are_dealt_again_only_if_another_round_needs_them():
    moves = THREE_MISSES + "0 more, 1 hide 5, 0 guess 4, 1 less, 0 guess 5"

    assert play("more-or-less", moves, markers=[4, 3], rounds=3).scores == (4, 3)
    last = play("more-or-less", moves, markers=[4, 3], rounds=2)
    assert (last.scores, last.over, last.winners) == ((7, 0), True, ())


def test_judgement_is_of_the_numbers_really_on_show():
    named = "0 flip 6, 0 announce 9, 1 flip 7, 1 announce 7,"
    result = play("bigger-one-place", named + "1 judge 6, 0 judge 7")

    assert refuses_last("bigger-one-place", named + "0 judge 9")
    assert (result.mistakes, result.scores, result.to_move) == ((1, 4), (0, 1), (1,))


def test_naming_cannot_be_protested():
    assert refuses_last("bigger-one-place", "0 flip 6, 0 announce 9, 1 protest 6")


def test_only_the_two_cards_held_can_be_arranged():
    drawn = "0 flip 0, 1 flip 1, 0 flip 5, 1 flip 2,"

    assert refuses_last("bigger-two-places", drawn + "0 arrange 55")
    assert play("bigger-two-places", drawn + "0 arrange 5, 0 announce 50").mistakes == (5,)


def test_match_ends_when_too_few_cards_are_left_for_a_round():
    moves = ""
    for first in (0, 3, 6, 10, 13, 16):
        moves += "".join(f"{s} flip {first + s}, {s} announce {first % 10 + s}," for s in range(3))
        moves += "".join(f"{seat} judge {first % 10}," for seat in range(3))

    result = play("bigger-one-place", moves, players=3, want="smaller")

    assert (result.over, result.scores) == (True, (6, 0, 0))

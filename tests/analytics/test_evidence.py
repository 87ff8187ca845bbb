from random import Random

import pytest

from analytics import wording
from analytics.model import Answer, Learner, Named, Source, findings, fold
from analytics.model.card_play import PlaySkill
from analytics.model.evidence import MatchReader, Row
from games import engine
from games.engine import CATALOGUE, Move

# Card n lies at places n and 10 + n.
LAYOUT = [*range(10)] * 2
SEVEN_AND_FIVE = [(0, "goal", 11), (1, "goal", 6), (0, "flip", 5), (0, "flip", 7)]


def reader_for(game, players=2, shows_numbers=True, **options):
    layout = LAYOUT if CATALOGUE[game].rules.deck else None
    record = {"game": game, "players": players, "options": options, "layout": layout}
    return MatchReader(engine.read_setup(record), shows_numbers=shows_numbers)


def read(reader, *rows):
    rows = [row if isinstance(row, Row) else Row(Move(*row)) for row in rows]
    return [answer for row in rows if (answer := reader.read(row))]


@pytest.mark.parametrize("game", CATALOGUE)
def test_every_game_gives_answers_and_the_wrong_ones_are_the_rules_mistakes(game):
    rng = Random(3)
    position = engine.Position.start(engine.deal(game, {}, rng=rng))
    reader, answers = MatchReader(position.setup), []
    while not position.state.over and position.version < 300:
        seat = position.to_move[0]
        verb, values = rng.choice(list(engine.view_of(position, seat).legal.items()))
        value = rng.randrange(20) if verb in ("announce", "protest") else None
        try:
            position = position.play(Move(seat, verb, rng.choice(values) if values else value))
        except engine.IllegalMoveError:
            continue
        step = position.recent[-1]
        answer = reader.read(Row(step.move))
        if verb != "arrange":
            assert (answer and answer.right) == (step.response and step.response.right)
        answers += [answer] if answer else []
    assert answers
    assert all("None" not in wording.answer_text(answer) for answer in answers)
    assert all(wording.describe(f).evidence for f in findings(fold(Learner(), answers)))


def test_a_claim_and_each_answer_to_it_are_evidence_on_the_same_fact():
    opening = [(0, "goal", 11), (1, "goal", 6), (2, "goal", 7), (3, "goal", 8), *SEVEN_AND_FIVE[2:]]
    late = Row(Move(3, "protest", 13), kind="late-answer", version=len(opening) + 2)
    rows = (0, "announce", 11), (1, "accept"), (2, "protest", 12), late
    untrue = {"claim": 11, "claim_true": False}
    assert read(reader_for("adding", 4), *opening, *rows) == [
        Answer("7+5", False, 11, goal=11),
        Answer("7+5", False, source=Source.ACCEPT, **untrue),
        Answer("7+5", True, 12, source=Source.PROTEST, **untrue),
        Answer("7+5", False, 13, source=Source.PROTEST, **untrue),
    ]


def test_the_computers_moves_and_abstaining_are_no_evidence():
    rows = Row(Move(0, "announce", 11), by_child=False), (1, "abstain")
    assert read(reader_for("adding"), *SEVEN_AND_FIVE, *rows) == []


def test_a_hint_marks_only_that_seats_answer_to_that_question():
    hint = Row(Move(0, "hint"), kind="hint")
    rows = hint, (0, "announce", 12), (1, "accept"), (1, "flip", 5), (1, "flip", 7)
    answers = read(reader_for("adding"), *SEVEN_AND_FIVE, *rows, (1, "announce", 12), (0, "accept"))
    assert [answer.source for answer in answers] == ["hinted", "accept", "own", "accept"]


def test_the_tens_race_is_told_in_the_numbers_counted():
    moves = [(0, verb, place) for place in (0, 1, 4) for verb in ("flip", "take")]
    answer = read(reader_for("tens-race"), *moves)[-1]
    assert (answer.skill, answer.right) == (Named.TENS, False)
    assert wording.answer_text(answer) == "said 40 for the number after 10"


def test_matching_letters_shows_nothing_of_numbers():
    moves = (0, "flip", 1), (0, "flip", 2), (0, "take")
    assert read(reader_for("matching", shows_numbers=False), *moves) == []


@pytest.mark.parametrize(("place", "remembered"), [(3, True), (8, False)])
def test_forgetting_a_card_counts_against_memory_and_not_knowledge(place, remembered):
    reader = reader_for("matching")
    first_turn = (0, "flip", 3), (0, "flip", 4), (0, "pass")
    last = (1, "take" if remembered else "pass")
    answers = read(reader, *first_turn, (1, "flip", 13), (1, "flip", place), last)
    assert reader.card_play == {1: {(PlaySkill.MEMORY, remembered): 1}}
    assert [answer.right for answer in answers] == [True, True]


@pytest.mark.parametrize(
    ("game", "options", "moves", "good"),
    [
        ("adding", {}, [(0, "goal", 9), (1, "goal", 10)], True),
        ("adding", {}, [(0, "goal", 9), (1, "goal", 18)], False),
        ("more-or-less", {}, [(0, "hide", 7), (1, "guess", 5)], True),
        (
            "more-or-less",
            {},
            [(0, "hide", 7), (1, "guess", 5), (0, "more"), (1, "guess", 4)],
            False,
        ),
        ("fifty-or-under", {"target": 10}, [(0, "push", 4), (1, "push", 6)], True),
        ("fifty-or-under", {"target": 10}, [(0, "push", 4), (1, "push", 7)], False),
    ],
)
def test_strategy(game, options, moves, good):
    reader = reader_for(game, **options)
    read(reader, *moves[:-1])
    before = reader.card_play[1].copy()
    assert read(reader, moves[-1]) == []
    assert reader.card_play[1] - before == {(PlaySkill.STRATEGY, good): 1}

"""Card faces and the pictures of facts."""

import re
from itertools import product

import pytest

from games.engine import Kind, Question
from games.models import Faces
from games.table.faces import Deck, face_of
from games.table.facts import true_line
from games.table.pictures import picture_of
from tests.games.table.sitting import dealt


@pytest.mark.parametrize("faces", [Faces.DOTS, Faces.TEN_FRAMES])
def test_a_card_has_as_many_dots_as_its_number(faces):
    for number in range(10):
        assert len(set(re.findall("<circle.*?>", face_of(number, faces).content))) == number


@pytest.mark.parametrize("faces", Faces)
def test_the_ten_faces_differ(faces):
    assert len({face_of(number, faces).content for number in range(10)}) == 10


def test_one_card_of_each_pair_has_dots_and_it_may_be_either(child, ben):
    match = dealt("matching", [child, ben], faces=Faces.NUMERALS_AND_DOTS)
    match.seed = 1
    dotted = Deck.of(match).dotted
    assert sorted(match.layout[place] for place in dotted) == list(range(10))
    assert {match.layout.index(match.layout[place]) == place for place in dotted} == {True, False}


def test_ten_frames_hold_the_true_sum_or_difference():
    for a, b in product(range(20), range(10)):
        added = picture_of(Question(Kind.SUM, (a, b)))
        assert (added.count('"first"'), added.count('"second"')) == (a, b)
        if a >= b:
            taken = picture_of(Question(Kind.DIFFERENCE, (a, b)))
            assert (taken.count('"first"'), taken.count('"gone"')) == (a - b, b)


def test_the_hops_on_a_number_line_add_up_and_stop_at_tens():
    assert re.findall(r">\+(\d+)<", picture_of(Question(Kind.ADD_ON, (38, 15)))) == ["2", "10", "3"]
    for total, amount in product(range(1, 89, 3), range(19)):
        picture = picture_of(Question(Kind.ADD_ON, (total, amount)))
        assert sum(map(int, re.findall(r">\+(\d+)<", picture))) == amount


@pytest.mark.parametrize(
    ("kind", "terms", "text"),
    [
        (Kind.SUM, (2, 5, 1), "2 plus 5 plus 1 equals 8."),
        (Kind.DIFFERENCE, (12, 5), "12 take away 5 equals 7."),
        (Kind.MAKES, (4, 4, 9), "4 plus 4 equals 8."),
        (Kind.FITS, (45, 6, 50), "45 plus 6 equals 51. That goes past 50."),
        (Kind.EQUAL, (3, 3, 5), "They need to show the goal, 5."),
        (Kind.DIRECTION, (2, 6), "2 is less than 6."),
        (Kind.SMALLEST, (52, 25), "The smallest is 25."),
    ],
)
def test_the_true_fact_in_words(kind, terms, text):
    assert true_line(Question(kind, terms)).text == text

import pytest

from games.engine import CATALOGUE
from tests.analytics.answering import TWENTY_RIGHT, after, said
from tests.tutoring.recommender.advising import adding, advice_for, follow, learner_who
from tutoring.recommender import Why, demands

MISSES = [said("7+5", 11)] * 6


def brings_up(advice, fact):
    return fact in demands(CATALOGUE[advice.game].configure(advice.options))


@pytest.mark.parametrize("age", [6, 7, 8])
@pytest.mark.parametrize("others", [TWENTY_RIGHT, []], ids=["among others", "alone"])
def test_weak_fact_gets_goals_that_lead_to_it(age, others):
    for advice in follow(after([*others, *MISSES], age), 5):
        assert (advice.why, advice.subject) == (Why.MEND, "7+5")
        assert advice.options["low"] <= 12 <= advice.options["high"]
        assert CATALOGUE[advice.game].min_age <= age
        assert brings_up(advice, "7+5")


def test_weak_subtraction_gets_a_subtracting_game():
    advice = advice_for(after([*TWENTY_RIGHT, *[said("12-5", 8)] * 6]))

    assert (advice.game, advice.subject) == ("subtracting-plus-ten", "12-5")


def test_child_who_struggles_with_much_gets_a_hard_match_only_now_and_then():
    learner = learner_who(6, misses_one_in=3, then=MISSES * 2)

    hard = [advice.subject for advice in follow(learner, 8) if advice.expected < 0.75]

    assert hard == ["7+5", "7+5"]


def test_secure_fact_comes_back_after_a_fortnight():
    learner, history = learner_who(7), [adding(10, 18)]

    advice = advice_for(learner, history, today=16)

    assert advice.why is Why.REVIEW
    assert brings_up(advice, advice.subject)
    assert advice_for(learner, history, today=15).why is not Why.REVIEW


def test_review_is_rare_and_leaves_the_childs_place_as_it_was():
    given = follow(learner_who(7), 10, today=60)

    assert [n for n, advice in enumerate(given) if advice.why is Why.REVIEW] == [0, 8]
    assert given[9].game != given[8].game

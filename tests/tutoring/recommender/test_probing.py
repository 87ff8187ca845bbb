from analytics.model import Learner, parse_fact, suspects
from games.engine import CATALOGUE
from tests.analytics.answering import TWENTY_RIGHT, after, right, said
from tutoring.recommender import facts_to_bring_up, second_look

ADDING, SUBTRACTING = CATALOGUE["adding"].rules, CATALOGUE["subtracting"].rules


def missing_twice(fact, wrong):
    return after([said(fact, wrong), said(fact, wrong), *TWENTY_RIGHT])


def second_looks(learner):
    asked = []
    while fact := second_look(learner, asked):
        asked.append(fact)
    return asked


def test_each_childs_most_suspect_fact_comes_early():
    learners = [missing_twice("7+5", 11), missing_twice("8+6", 13)]

    assert facts_to_bring_up(learners, ADDING, first=["9+4"])[:3] == ["9+4", "7+5", "8+6"]


def test_only_facts_that_the_game_can_show_are_brought_up():
    learners = [missing_twice("7+5", 11)]

    facts = facts_to_bring_up(learners, SUBTRACTING, first=["7+5", "doubles", ""])

    assert {parse_fact(fact).op for fact in facts} == {"-"}
    assert facts_to_bring_up(learners, CATALOGUE["matching"].rules) == []


def test_suspect_fact_comes_before_one_already_found():
    learner = after([*[said("7+5", 11)] * 6, said("4+3", 8), *TWENTY_RIGHT])

    ranked = suspects(learner, limit=55)

    assert ranked.index("4+3") < ranked.index("7+5")


def test_three_different_facts_are_asked_and_one_just_shown_waits_until_last():
    asked = second_looks(after([*TWENTY_RIGHT, said("7+5", 11), said("7+5", 11)]))

    assert len(set(asked)) == 3
    assert asked[-1] == "7+5"


def test_no_operation_is_asked_before_it_is_met():
    assert second_looks(Learner(age=7)) == []
    assert {parse_fact(fact).op for fact in second_looks(after([right("9-4")]))} == {"-"}

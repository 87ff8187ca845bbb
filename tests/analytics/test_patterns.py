import pytest

from analytics import wording
from analytics.model import Answer, Kind, Named, findings, parse_fact
from analytics.model.skills import TEEN_SUMS
from tests.analytics.answering import TWENTY_RIGHT, after, found, out_by, right, said

SUMS = ["8+5", "7+4", "9+3", "6+5", "8+7", "9+5"]


def naming(number, given):
    return Answer(Named.NAMING.value, number == given, given, numbers=(number,), truth=number)


def comparing(numbers, given):
    truth = max(numbers)
    return Answer(Named.COMPARING.value, given == truth, given, numbers=numbers, truth=truth)


HABITS = {
    "one-too-few": [out_by(-1, fact) for fact in SUMS],
    "one-too-many": [out_by(1, fact) for fact in SUMS],
    "said-the-goal": [said(fact, 18, goal=18) for fact in SUMS],
    "other-operation": [said(fact, int(fact[0]) - int(fact[2])) for fact in SUMS],
    "repeated-a-card": [said(fact, parse_fact(fact).larger) for fact in SUMS],
    "forgot-the-ten": [out_by(-10, fact) for fact in TEEN_SUMS[13:90:13]],
    "reversed-digits": [said(f, int(str(parse_fact(f).result)[::-1])) for f in SUMS],
    "mixes-up-more-and-less": [comparing((n, n + 2), n) for n in range(6)],
    "mixes-up-6-and-9": [naming(6, 9), naming(9, 6), naming(4, 4)] * 3,
}


@pytest.mark.parametrize("pattern", HABITS)
def test_each_habit_is_found_alone_and_can_be_worded(pattern):
    answers = TWENTY_RIGHT + HABITS[pattern]
    assert found(answers, Kind.PATTERN) == [pattern]
    for finding in findings(after(answers)):
        assert "said" in wording.describe(finding).evidence


def test_one_weak_fact_is_not_a_habit():
    assert found(TWENTY_RIGHT + [said("7+5", 11)] * 12, Kind.PATTERN) == []


def test_being_out_by_one_both_ways_is_not_a_habit():
    assert found(HABITS["one-too-few"] + HABITS["one-too-many"], Kind.PATTERN) == []


def test_a_wrong_answer_supports_only_the_habit_that_explains_most():
    adding_one = [out_by(-1, f"{n}+1") for n in range(2, 7)]
    answers = adding_one + [out_by(-1, f"{a}+{b}") for a in (7, 8) for b in range(2, 7)]
    assert found(answers, Kind.PATTERN) == ["one-too-few"]


def test_a_habit_clears_after_a_run_without_it():
    answers = HABITS["one-too-few"] + [right(fact) for fact in SUMS * 3]
    [pattern] = [finding for finding in findings(after(answers)) if finding.kind is Kind.PATTERN]
    assert pattern.mended

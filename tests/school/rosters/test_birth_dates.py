import pytest

from school.rosters.reading.roster import RosterQuestion
from tests.school.rosters.making import causes, read


def ages(*dates, heading="DOB", **choices):
    """As on 1 June 2026."""
    roster = read(f"Name;{heading}\n" + "".join(f"Ana;{born}\n" for born in dates), **choices)
    assert roster.problems == []
    return [child.age for child in roster.people], RosterQuestion.DATE_ORDER in roster.questions


@pytest.mark.parametrize(
    "born",
    [
        "2019-03-31",
        "2019/3/31 00:00:00",
        "2019-03-31T00:00:00Z",
        "31/03/2019",
        "3/31/19",
        "31.3.2019",
        "31st March 2019",
        "Sunday, March 31, 2019",
        "31-Mar-19",
        "20190331",
        "31032019",
        "2019年3月31日",
        "43555",
        "2018",
    ],
)
def test_a_birth_date_in_any_usual_spelling_is_an_age(born):
    assert ages(born) == ([7], False)


def test_an_age_turns_on_the_birthday():
    assert ages("2019-06-01", "2019-06-02", "31/12/08", "") == ([7, 6, 17, None], False)
    assert read("Name,DOB\nAna,31/12/98").people[0].doubted_age == 27


def test_the_order_is_asked_about_only_if_it_matters():
    assert ages("03/04/2019") == ([7], False)
    assert ages("03/09/2009") == ([16], False)
    assert ages("03/09/2019") == ([6], True)
    assert ages("03/09/2019", day_first=False)[0] == [7]


def test_the_file_can_settle_the_order():
    assert ages("03/09/2019", "03/20/2019") == ([7, 7], False)
    assert ages("03/09/2019", "20/03/2019") == ([6, 7], False)
    assert ages("03/09/2019", heading="Born (MM/DD/YYYY)") == ([7], False)
    assert ages("03.09.2019") == ([6], False)


def test_a_file_that_uses_both_orders_settles_nothing():
    assert ages("03/09/2019", "20/03/2019", "03/20/2019")[1]


@pytest.mark.parametrize("born", ["2031-01-01", "1/1/31", "13/13/2019", "soon", "0000"])
def test_an_impossible_birth_date_is_a_problem(born):
    ((_, row, cause),) = causes(read(f"Name,DOB\nAna,{born}").problems)
    assert (row, cause) == (2, f"“{born}” is not a birth date such as 2019-03-31.")

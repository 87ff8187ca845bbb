import pytest

from analytics.selectors import answers_of
from analytics.services import analyse_now
from games.models import Move
from games.selectors import record_of
from games.services import Computer, create_match, stop_match
from tests.analytics.playing import KNOWN, answer
from tutoring.models import Controls


@pytest.fixture
def match(child):
    """A finished match, for a child who has missed 7+5 twice."""
    answer(child, *KNOWN, (7, 5, 11), (7, 5, 11))
    analyse_now()
    match = create_match(game="adding", options={}, players=[child, Computer()])
    stop_match(match=match)
    return match


def url(match):
    return f"/api/v1/matches/{match.pk}/second-look/"


def test_three_questions_follow_a_match_and_the_doubted_fact_is_one(api_as, child, match):
    client, asked = api_as(child), []
    record = record_of(match)

    while (reply := client.get(url(match))).status_code == 200:
        question = reply.json()
        assert client.get(url(match)).json() == question
        asked.append(tuple(question["terms"]))
        for given in 11, 99:
            told = client.post(url(match), {"number": question["number"], "given": given}).json()
        assert told["truth"] == sum(question["terms"])

    assert (7, 5) in asked
    assert len(set(asked)) == len(asked) == 3
    assert [row.value for row in match.log.filter(kind=Move.Kind.SECOND_LOOK)] == [11] * 3
    assert record_of(match) == record
    analyse_now()
    assert answers_of(child).filter(match=match).count() == 3


def test_a_teacher_can_turn_them_off(api_as, child, match):
    Controls.objects.create(student=child, second_looks=False)

    assert api_as(child).get(url(match)).status_code == 204


def test_none_is_asked_during_a_match_or_answered_before_it_is_asked(api_as, child, match):
    playing = create_match(game="adding", options={}, players=[child, Computer()])

    assert api_as(child).get(url(playing)).status_code == 204
    assert api_as(child).post(url(match), {"number": 1, "given": 12}).status_code == 404


def test_a_child_who_has_met_no_sums_is_asked_none(api_as, make_child):
    young = make_child(4)
    match = create_match(game="matching", options={}, players=[young, Computer()])
    stop_match(match=match)

    assert api_as(young).get(url(match)).status_code == 204


def test_the_page_asks_then_shows_the_true_fact_and_ends_at_home(client, child, match):
    client.force_login(child)
    after = f"/matches/{match.pk}/after/"

    asking = client.get(after, follow=True)
    address = asking.redirect_chain[-1][0]
    assert "data-digit" in asking.text
    assert client.post(address, {"given": "eleven"}).context["given"] is None
    told = client.post(address, {"given": 11}, follow=True)
    assert "Let’s look." in told.text
    assert "fact-picture" in told.text

    for _ in range(2):
        client.post(client.get(after).url, {"given": 0})
    assert client.get(after).url == "/"

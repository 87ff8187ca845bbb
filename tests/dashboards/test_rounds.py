"""Practice rounds on the staff's pages: their minutes, their review and their exports."""

import csv
import json
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from analytics.selectors import backlog
from tests.dashboards.pages import having, text, tree
from tests.dashboards.practising import GAP, missed_days_ago, misses_the_fact, practise
from tests.dashboards.teaching import links, url, words
from tutoring.rounds.selectors import turns_of
from tutoring.rounds.services import start_round


@pytest.fixture
def taught(child):
    """A round yesterday, in which 7+5 is missed and taught."""
    missed_days_ago(child, 30)
    return practise(child, misses_the_fact, days_ago=1)


def test_a_child_who_only_practised_has_played(desk, child, make_child, school_class):
    practise(child, answers=10, days_ago=1)
    start_round(student=(only_looked := make_child()))

    page = desk.get(url("class", school_class.pk))

    assert [each.student for each in page.context["overview"].not_played] == [only_looked]
    assert "Ana none 1 min in 1 round" in words(page)
    assert "Games: none Practice: 1 min in 1 round" in words(desk.get(url("student", "ana")))
    listed = words(desk.get(url("student-matches", "ana")))
    assert "Practice round Unfinished 0 of 10 1:00 Leave out" in listed
    assert "0 matches" in words(desk.get(url("student-matches", "ana"), {"only": "games"}))
    assert desk.get(url("student-matches", "ana"), {"only": "x"}).status_code == 404


def test_the_api_gives_minutes_for_the_dates_asked(api_as, teacher, child, school_class):
    practise(child, answers=10, days_ago=3)

    def get(**dates):
        return api_as(teacher).get(f"/api/v1/classes/{school_class.pk}/insights/", dates)

    assert get().json()["results"][0]["minutes"] == {"games": 0, "practice": 1}
    assert get(since=timezone.localdate()).json()["results"][0]["minutes"]["practice"] == 0
    assert (get(until="soon").status_code, set(get(until="soon").json())) == (400, {"until"})


def test_a_wrong_answer_opens_its_round_at_that_question(desk, taught):
    answers = desk.get(url("student-answers", "ana"), {"wrong": "on"})
    link = next(link for link in links(answers) if str(taught.pk) in link)

    page = tree(desk.get(link))

    told = text(page.find(".//*[@id='told']"))
    assert told.startswith("Mistake: Said 11.")
    assert told.endswith("equals 12. Alone · 2.5 s")
    following = desk.get(url("match", taught.pk) + page.find(".//*[@id='forward']").get("href"))
    assert "Step: going through ten" in words(following)
    assert len(page.find(".//aside/ol")) == len(turns_of(taught))
    assert (
        len(having(page.find(".//aside"), "mistake"))
        == taught.match.answers.filter(right=False).count()
    )


@pytest.mark.parametrize("age", [4, 5, 8])
def test_every_question_of_a_round_can_be_shown(desk, make_child, age):
    round = practise(make_child(age=age), lambda turn: int(not turn.question.truth), answers=9)
    for asked, shown in (("0", 1), ("x", 1), *((n, n) for n in range(2, 10)), ("99", 10)):
        page = words(desk.get(url("match", round.pk), {"move": asked}))
        assert f"Question {shown} of 10" in page
        assert "None" not in page
    assert "Not answered." in page


def test_a_round_can_be_left_out_and_put_back(desk, child):
    round = practise(child, answers=10)
    sent = {"next": url("student-matches", "ana")}

    page = words(desk.post(url("leave-out", round.pk), sent, follow=True))

    assert "Practice round Left out of the analysis Put back" in page
    assert "Practice: none" in words(desk.get(url("student", "ana")))
    assert not child.answers.exists()
    assert "0 of 10 1:00" in words(desk.post(url("put-back", round.pk), sent, follow=True))


@pytest.mark.parametrize("who", ["other_teacher", "other_administrator", "child"])
def test_a_round_is_only_for_the_childs_own_staff(request, client, child, who):
    round = practise(child, answers=1)
    client.force_login(request.getfixturevalue(who))
    assert client.get(url("match", round.pk)).status_code == 404
    assert client.post(url("leave-out", round.pk)).status_code == 404
    assert child.answers.exists()


@pytest.mark.parametrize("latest", [None, 5])
def test_an_unread_round_is_in_the_backlog(child, latest):
    start_round(student=child)
    with time_machine.travel(timezone.now() + timedelta(minutes=1)):
        assert backlog([child], latest=latest).is_behind


def test_exports_hold_rounds_after_the_columns_of_0_1_0(desk, taught, school_class):
    def download(name):
        reply = desk.get(f"/classes/{school_class.pk}/exports/{name}")
        return b"".join(reply.streaming_content).decode("utf-8-sig")

    summary, answers, moves, rounds, facts = (
        list(csv.DictReader(download(f"{name}.csv").splitlines()))
        for name in ("summary", "answers", "moves", "rounds", "facts")
    )

    turns, pk = turns_of(taught), str(taught.pk)
    assert [(row["role"], int(row["given"]), row["seconds"]) for row in rounds] == [
        (turn.role, turn.given, "2.5") for turn in turns
    ]
    assert {row["strategy"] for row in rounds} == {"", "through-ten"}
    asked = [(row["source"], row["timed_by"]) for row in answers if row["match"] == pk]
    assert set(asked) == {("practice", "device")}
    assert pk not in {row["match"] for row in moves}
    assert float(summary[0]["practice_minutes"]) == round(GAP * len(turns) / 60, 1)
    assert ("7", "+", "5", "needs-help", "") in [tuple(row.values())[2:7] for row in facts]
    assert ",".join(summary[0]).startswith(
        "learner,name,age,days,answers,right,secure,practising,needs_help,findings,"
    )
    assert ",".join(answers[0]).startswith(
        "learner,name,a,op,b,given,correct,source,claim,at,seconds,match,goal,age,"
    )
    assert ",".join(moves[0]).startswith("match,game,number,at,kind,actor,seat,learner,verb,value,")
    statements = json.loads(download("xapi.json"))
    in_round = [each for each in statements if each["context"]["registration"] == pk]
    assert len(in_round) == taught.match.answers.count()


def test_a_childs_full_record_holds_their_rounds(desk, taught):
    everything = desk.get("/students/ana/everything.json").json()

    (round,) = everything["rounds"]
    assert len(round["log"]) == taught.match.log_length
    assert round["log"][1]["seconds"] == 2.5
    assert everything["garden"].keys() == {"plants", "presents"}
    assert everything["minutes"]["practice"] > 1

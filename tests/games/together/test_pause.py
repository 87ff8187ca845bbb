from datetime import timedelta

import pytest
from django.utils import timezone

from games.lessons import pause_class, resume_class
from games.models import Pause
from games.services import Computer, PausedError, give_hint
from tests.games.together.tables import by_server, move, play_to_a_claim, sit


def test_a_paused_table_takes_no_move_and_gives_no_hint(child, friend, school_class):
    match = play_to_a_claim(sit(child, friend))
    pause_class(school_class=school_class)
    with pytest.raises(PausedError):
        move(match, 1, "accept")
    with pytest.raises(PausedError):
        give_hint(match=match, seat=1, version=match.version)
    resume_class(school_class=school_class)
    move(match, 1, "accept")
    assert match.log.last().verb == "accept"


def test_the_api_says_why(api_as, child, school_class):
    match = sit(child, Computer())
    pause_class(school_class=school_class)
    body = {"move": ["goal", 5], "version": 0, "key": "a"}
    answer = api_as(child).post(f"/api/v1/matches/{match.pk}/moves/", body)
    assert (answer.status_code, answer.data["detail"]) == (409, "The teacher has paused the class.")


def test_another_class_plays_on(make_child, school_class):
    match = sit(make_child(classes=()), Computer())
    pause_class(school_class=school_class)
    assert move(match, 0, "goal", 5).version == 2


def test_the_clocks_stand_still_and_lose_no_time(after, child, friend, school_class):
    match = play_to_a_claim(sit(child, friend, ends_at=timezone.now() + timedelta(minutes=2)))
    after(30, lambda: pause_class(school_class=school_class))
    after(600)
    after(0, lambda: resume_class(school_class=school_class))
    after(44)
    assert by_server(match) == []
    after(45)
    assert by_server(match) == [(1, "abstain")]
    after(1)
    assert by_server(match)[-1] == (None, "stop")


def test_a_table_set_during_a_pause_gets_just_its_time(after, child, school_class):
    pause_class(school_class=school_class)
    after(300)
    match = sit(child, Computer(), ends_at=timezone.now() + timedelta(minutes=2))
    after(300, lambda: resume_class(school_class=school_class))
    match.refresh_from_db()
    assert match.ends_at - timezone.now() <= timedelta(minutes=2)
    assert not match.is_over


def test_a_forgotten_pause_ends_by_itself(after, school_class):
    pause_class(school_class=school_class)
    after(44 * 60)
    assert Pause.objects.exists()
    after(2 * 60)
    assert not Pause.objects.exists()


def test_a_session_outlasts_a_long_pause(client, child, school_class, time_machine):
    client.force_login(child)
    pause_class(school_class=school_class)
    client.post("/live/")
    time_machine.move_to(timezone.now() + timedelta(minutes=55))
    assert client.get("/home/").status_code == 200
    time_machine.move_to(timezone.now() + timedelta(minutes=10))
    assert client.get("/home/").status_code == 302

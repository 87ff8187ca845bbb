"""Beat, the Status page and whatever has a time limit, when the wall clock jumps."""

import os
from collections import Counter
from datetime import timedelta
from uuid import uuid4

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from flipsum.celery import app
from flipsum.clock import scheduler
from flipsum.models import Job, JobRun
from flipsum.tasks import clock_jumped, heartbeat
from games.clocks import run_clocks
from games.models import Match
from games.services import create_match
from school.rosters import uploads
from school.sign_in.errors import WaitError
from school.sign_in.links import find_link, make_link
from school.sign_in.throttle import ACCOUNT, tries_of
from school.tasks import forget_expired_sign_ins

HOUR, DAY = 3600, 24 * 3600


@pytest.fixture
def jump(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    return time_machine.shift


@pytest.fixture
def run_beat(monkeypatch, jump):
    """Let so many seconds really pass, and give what beat sent."""
    now, sent = [0.0], []
    monkeypatch.setattr(scheduler, "elapsed", lambda: now[0])

    class Beat(scheduler.ElapsedTimeScheduler):
        producer = None

        def apply_entry(self, entry, producer=None):
            assert entry.task in app.tasks
            sent.append(entry.name)

    app.loader.import_default_modules()
    beat = Beat(app)

    def run(seconds):
        sent.clear()
        end = now[0] + seconds
        while (wait := beat.tick()) == 0 or now[0] < end:
            wait = min(wait, end - now[0])
            now[0] += wait
            jump(wait)
        return Counter(sent)

    return run


@pytest.mark.parametrize("seconds", [-HOUR, 400 * DAY])
def test_beat_keeps_its_pace_through_a_jump_and_reports_it(run_beat, jump, seconds):
    usual = run_beat(120)
    jump(seconds)

    assert usual["heartbeat"] == 4
    assert run_beat(120) == usual + Counter(["clock-jumped"])


def test_no_clock_makes_beat_ask_for_more_running_days(run_beat, jump):
    sent = Counter()
    for _ in range(100):
        sent += run_beat(60)
        jump(DAY)

    assert sent["running-day"] == 1


def test_every_job_is_sent_in_the_first_ten_minutes(run_beat, settings):
    assert set(run_beat(600)) == set(settings.CELERY_BEAT_SCHEDULE)


def test_status_shows_future_times_and_a_jump_until_it_is_confirmed(client, administrator, jump):
    def page():
        client.force_login(administrator)
        return client.get("/status/").text

    def all_report():
        for job in Job.WORKER, Job.LONG_WORKER:
            heartbeat(job)
        JobRun.note(Job.BACKUP)

    all_report()
    fine = page().count("Needs attention")
    jump(-HOUR)
    assert page().count("That is in the future") == 3
    assert page().count("Needs attention") == fine + 4

    all_report()
    assert "It jumped from" in page()
    assert page().count("Needs attention") == fine + 1

    client.post("/status/", {"clock_is_right": ""})
    assert page().count("Needs attention") == fine


@pytest.mark.parametrize("seconds", [-HOUR, 400 * DAY])
def test_a_jump_neither_ends_nor_prolongs_a_match(child, make_child, jump, seconds):
    create_match(game="adding", options={}, players=[child, make_child()])
    Match.objects.update(ends_at=timezone.now() + timedelta(minutes=10))
    was = timezone.now().timestamp()
    jump(seconds)

    for _delivery in range(2):
        clock_jumped(was, was + seconds)
    run_clocks()
    assert not Match.objects.get().is_over

    jump(601)
    run_clocks()
    assert Match.objects.get().is_over


def test_nothing_made_under_a_clock_that_was_ahead_waits_for_that_date(client, teacher, jump):
    jump(400 * DAY)
    client.force_login(teacher)
    secret = make_link(person=teacher, by=None).split("/")[-2]
    for _ in range(ACCOUNT.tries):
        tries_of(teacher).count()
    with pytest.raises(WaitError):
        tries_of(teacher).check()
    assert find_link(secret)

    jump(-400 * DAY)

    tries_of(teacher).check()
    assert not find_link(secret)
    forget_expired_sign_ins()
    assert not Session.objects.exists()


def test_uploads_expire_whichever_way_the_clock_was_wrong_and_other_files_stay(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    (tmp_path / "uploads").mkdir()
    for name, age in (uuid4().hex, DAY), (uuid4().hex, -DAY), ("photo.jpg", DAY):
        (path := tmp_path / "uploads" / name).touch()
        os.utime(path, (timezone.now().timestamp() - age,) * 2)

    uploads.delete_expired()

    assert [path.name for path in (tmp_path / "uploads").iterdir()] == ["photo.jpg"]

"""What people and the log are told when something breaks."""

import errno
import logging
import time
from types import SimpleNamespace

import pytest
from celery.beat import ScheduleEntry, Scheduler
from django.db import IntegrityError, OperationalError
from django.dispatch import Signal

from benchmarks.servers import free_port
from flipsum.backends.cache import RedisCache
from flipsum.celery import app
from flipsum.config.logs import RedactingFormatter
from flipsum.models import Job
from flipsum.tasks import heartbeat
from games.services import Computer
from school.sign_in.sessions import SessionStore
from tests.games.seats import ApiSeat, log_of, match_in_order


def raising(error):
    def call(*args, **kwargs):
        raise error

    return call


def test_a_move_that_cannot_be_saved_is_not_half_written(api_as, child, monkeypatch):
    match = match_in_order([child, Computer()])
    seat = ApiSeat(api_as(child), match.pk)
    seat.client.raise_request_exception = False

    with monkeypatch.context() as patch:
        patch.setattr("games.log.insert", raising(OperationalError("disk is full")))
        reply = seat.send("goal", 11, key="k")

    assert (reply.status_code, "Try again" in reply.json()["detail"]) == (503, True)
    assert (seat.view["version"], log_of(match)) == (0, [])
    assert seat.move("goal", 11, key="k")["version"] == 2


def test_the_log_names_the_route_and_the_error_but_not_the_child(
    api_as, child, monkeypatch, caplog
):
    monkeypatch.setattr("tutoring.api.insight_of", raising(IntegrityError(f"key {child.name}")))
    client = api_as(child)
    client.raise_request_exception = False

    assert client.get("/api/v1/students/ana/insights/").status_code == 500

    (record,) = [record for record in caplog.records if record.levelno == logging.ERROR]
    line = RedactingFormatter().format(record)
    assert "500 GET /api/v1/students/<str:username>/insights/" in line
    assert line.endswith("IntegrityError")
    assert "/ana/" not in line
    assert "Ana" not in line


@pytest.mark.parametrize(("number", "status"), [(errno.ENOSPC, 503), (errno.EACCES, 500)])
def test_a_file_that_finds_the_disk_full_is_worth_trying_again(
    api_as, child, monkeypatch, number, status
):
    monkeypatch.setattr("tutoring.api.insight_of", raising(OSError(number, "")))
    client = api_as(child)
    client.raise_request_exception = False

    assert client.get("/api/v1/students/ana/insights/").status_code == status


@pytest.mark.parametrize(("method", "reloads"), [("get", True), ("post", False)])
def test_a_page_comes_back_by_itself_but_a_form_is_not_sent_again(
    client, child, monkeypatch, method, reloads
):
    client.force_login(child)
    client.raise_request_exception = False
    monkeypatch.setattr(SessionStore, "load", raising(OperationalError("unreachable")))

    reply = getattr(client, method)("/")

    assert reply.status_code == 503
    assert ("Refresh" in reply, "by itself" in reply.text) == (reloads, reloads)


def test_the_log_names_a_receiver_that_fails_but_not_the_child(caplog):
    signal, name = Signal(), "Ana"
    signal.connect(raising(IntegrityError(f"key {name}")), weak=False)

    signal.send_robust(None)

    line = RedactingFormatter().format(caplog.records[0])
    assert ("raising" in line, "IntegrityError" in line, name in line) == (True, True, False)


def test_beat_says_in_one_line_that_it_cannot_send(monkeypatch, caplog):
    scheduler = Scheduler(app, lazy=True)
    monkeypatch.setattr(scheduler, "apply_async", raising(OSError("no broker")))

    scheduler.apply_entry(ScheduleEntry("clocks", "games.tasks.run_clocks", schedule=3, app=app))

    assert RedactingFormatter().format(caplog.records[-1]) == "Beat cannot send a job: no broker"


def test_a_refusal_is_logged_without_a_traceback(client, db, caplog):
    fields = "&".join(["a=1"] * 2000)

    assert client.get(f"/sign-in/?{fields}").status_code == 400

    assert RedactingFormatter().format(caplog.records[0]) == "400 GET /sign-in/"


def test_the_cache_works_while_redis_is_unreachable(monkeypatch):
    monkeypatch.setattr("flipsum.backends.cache._outage", {"retry_at": 0})
    cache = RedisCache(f"redis://127.0.0.1:{free_port()}/0", {})

    assert cache.add("count", 1)
    assert cache.incr("count") == 2


@pytest.mark.parametrize(("megabytes", "is_low"), [(1000, True), (1100, False)])
def test_the_status_page_says_what_a_full_disk_means(
    client, administrator, monkeypatch, megabytes, is_low
):
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=megabytes * 1024**2))
    client.force_login(administrator)

    assert ("Free some space" in client.get("/status/").text) == is_low


@pytest.mark.parametrize(("minutes", "is_late"), [(1, False), (2, True)])
def test_the_status_page_shows_a_silent_worker(
    client, administrator, time_machine, minutes, is_late
):
    heartbeat(Job.WORKER)
    time_machine.move_to(time.time() + 60 * minutes)
    client.force_login(administrator)

    assert ("restart Flipsum" in client.get("/status/").text) == is_late

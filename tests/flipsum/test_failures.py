"""What people and the log are told when something breaks."""

import logging
import time

import pytest
from django.db import IntegrityError, OperationalError

from benchmarks.servers import free_port
from flipsum.cache import RedisCache
from flipsum.logs import DiscreetFormatter
from flipsum.models import Job
from flipsum.tasks import heartbeat
from games.models import LogQuerySet
from games.services import Computer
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
        patch.setattr(LogQuerySet, "bulk_create", raising(OperationalError("disk is full")))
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
    line = DiscreetFormatter().format(record)
    assert "500 GET /api/v1/students/<str:username>/insights/" in line
    assert line.endswith("IntegrityError")
    assert "/ana/" not in line
    assert "Ana" not in line


def test_the_cache_works_while_redis_is_away(monkeypatch):
    monkeypatch.setattr("flipsum.cache._redis", {"resting_until": 0})
    cache = RedisCache(f"redis://127.0.0.1:{free_port()}/0", {})

    assert cache.add("count", 1)
    assert cache.incr("count") == 2


@pytest.mark.parametrize(("minutes", "is_late"), [(1, False), (2, True)])
def test_the_status_page_shows_a_silent_worker(
    client, administrator, time_machine, minutes, is_late
):
    heartbeat(Job.WORKER)
    time_machine.move_to(time.time() + 60 * minutes)
    client.force_login(administrator)

    assert ("restart Flipsum" in client.get("/status/").text) == is_late

"""The stream, on a real server. Moves made by `site.shell` stand for those of other processes."""

import json
import socket
from contextlib import contextmanager
from itertools import islice

import httpx
import psutil
import pytest

from tests.site import Site

SET_UP = """
from games.live.screens import Screen, stream_url
from games.services import create_match
from school.models import School, User
school = School.objects.create(name="Test School")
ana, ben = (
    User.objects.create(school=school, username=name, role="student", recorded_age=7)
    for name in ("ana", "ben")
)
match = create_match(game="matching", options={}, players=[ana, ben])
"""
STOP = """
from games.models import Match
from games.services import stop_match
stop_match(match=Match.objects.get())
"""


@contextmanager
def listening(url):
    with httpx.stream("GET", url, timeout=30, trust_env=False) as response:
        assert response.headers["content-type"] == "text/event-stream"
        events = (json.loads(line[5:]) for line in response.iter_lines() if line)
        # Heartbeats go on for minutes, so a change that is never heard must not be waited for.
        yield (event["table"] for event in islice(events, 8) if event)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("live")) as site:
        site.match = site.shell(f"{SET_UP}print(match.pk)")
        yield site


@pytest.fixture
def url(site):
    ticket = f"stream_url(Screen(match={site.match!r}))"
    return site.local_url + site.shell(f"from games.live.screens import *; print({ticket})")


def test_a_false_ticket_opens_nothing(url):
    assert httpx.get(url[:-1], timeout=60, trust_env=False).status_code == 403


def test_a_query_with_an_unescaped_letter_is_served(site):
    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as connection:
        connection.sendall("GET /health/?q=é HTTP/1.1\r\nHost: school\r\n\r\n".encode())
        assert connection.recv(12) == b"HTTP/1.1 200"


def test_a_file_arrives_whole(site, settings):
    font = "vendor/andika/andika-latin-ext-700-normal.woff2"
    answer = httpx.get(f"{site.local_url}/static/{font}", timeout=60, trust_env=False)
    assert answer.content == (settings.ASSETS_DIR / "static" / font).read_bytes()


def test_open_screens_hold_no_threads(site, url):
    def threads():
        return sum(child.num_threads() for child in psutil.Process(site.process.pid).children(True))

    before = threads()
    with httpx.Client(timeout=30, trust_env=False) as client:
        streams = [client.send(client.build_request("GET", url), stream=True) for _ in range(60)]
        assert {stream.status_code for stream in streams} == {200}
        assert client.get(f"{site.local_url}/health/").status_code == 200
        assert threads() - before < 10


def test_moves_from_any_process_are_heard_and_stopping_ends_the_stream_cleanly(site, url):
    with listening(url) as versions, site.api("ana") as api:
        assert next(versions) == 0
        move = {"move": ["flip", 0], "version": 0, "key": "a"}
        answer = api.post(f"matches/{site.match}/moves/", json=move)
        assert answer.status_code == 200, answer.text
        assert 1 in versions
        site.shell(STOP)
        assert 2 in versions
        assert site.stop() == 0
        # A server that had to be killed would break the stream off, and httpx would raise.
        assert set(versions) <= {2}
    assert "Traceback" not in site.output

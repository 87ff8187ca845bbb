import os

import pytest
import redis

from tests.site import Site

pytestmark = pytest.mark.skipif("REDIS_URL" not in os.environ, reason="Needs scripts/services.")

ANA = (
    "school = School.objects.create(name='Test');"
    "User.objects.create(school=school, username='ana', role='student', recorded_age=7)"
)


def test_requests_share_their_connections_to_redis(tmp_path):
    with Site(tmp_path, "--only", "web", "--web-processes", "1") as site:
        site.shell(ANA)
        api, url = site.api("ana"), site.env["REDIS_URL"]
        server = redis.Redis.from_url(url)
        match = api.post("matches/", json={"game": "adding"}).json()["id"]
        with server.monitor() as monitor:
            for number in range(30):
                body = {"move": ["goal", 7], "version": 9999, "key": str(number)}
                assert api.post(f"matches/{match}/moves/", json=body).status_code == 409
            server.echo(match)
            # Other tests use this Redis too, each with a numbered database of its own.
            ports = []
            for command in monitor.listen():
                if command["command"] == f"ECHO {match}":
                    break
                if url.endswith(f"/{command['db']}") and "pace:" in command["command"]:
                    ports.append(command["client_port"])

    assert len(ports) >= 30
    assert len(set(ports)) == 1

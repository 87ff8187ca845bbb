"""The whole site for a test: with servers of its own, and a host name for the browser."""

import os
import uuid
from contextlib import contextmanager

import httpx
import psycopg
import redis

from benchmarks import site
from benchmarks.site import eventually

__all__ = ["HOST", "Site", "eventually", "sign_in"]

# Not localhost, which browsers trust with features that a tablet on the school's network lacks.
HOST = "flipsum.test"
# The Redis database that counts the sites. Theirs come after it, and the unit tests' before.
REDIS_COUNTER = 64


def own_servers():
    """Under scripts/services, an empty PostgreSQL database and Redis database for one site."""
    urls = {}
    if url := os.environ.get("DATABASE_URL"):
        name = f"site_{uuid.uuid4().hex}"
        with psycopg.connect(url, autocommit=True) as server:
            server.execute(f"CREATE DATABASE {name}")
        urls["DATABASE_URL"] = f"{url.rpartition('/')[0]}/{name}"
    if url := os.environ.get("REDIS_URL"):
        server = redis.Redis.from_url(f"{url.rpartition('/')[0]}/{REDIS_COUNTER}")
        urls["REDIS_URL"] = f"{url.rpartition('/')[0]}/{REDIS_COUNTER + server.incr('sites')}"
    return urls


class Site(site.Site):
    def __init__(self, folder, *arguments):
        # Tests play faster than any child.
        env = {"FLIPSUM_MOVES_PER_SECOND": "100000", **own_servers()}
        super().__init__(folder, *arguments, env=env)
        self.url = f"http://{HOST}:{self.port}"


@contextmanager
def sign_in(url, username, password):
    """A browser without scripts, signed in on the password page."""
    with httpx.Client(base_url=url, follow_redirects=True, timeout=30, trust_env=False) as browser:
        token = browser.get("/sign-in/").cookies["csrftoken"]
        form = {"username": username, "password": password, "csrfmiddlewaretoken": token}
        assert browser.post("/sign-in/", data=form).raise_for_status().url.path != "/sign-in/"
        yield browser

"""The whole site for a test: with servers of its own, and a host name for the browser."""

import json
import os
import re
import uuid
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import httpx
import psycopg
import redis

from benchmarks import site
from benchmarks.site import eventually
from tests.quick_site.shell import WarmShell
from tests.quick_site.templates import copy_template

__all__ = ["HOST", "PASSWORD", "Site", "StockSite", "client_for", "eventually", "sign_in"]

# Not localhost, which browsers trust with features that a tablet on the school's network lacks.
HOST = "flipsum.test"
# The Redis database that counts the sites. Theirs come after it, and the unit tests' before.
REDIS_COUNTER = 64
PASSWORD = "for-these-tests"

TOKEN = """
from school.tokens import issue_token
print(issue_token(user=User.objects.get(username={username!r})))
"""
ADD_CLASS = """
from tests.quick_site.classes import add_class
print(add_class({names!r}, age={age}, password={password!r}))
"""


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


class StockSite(site.Site):
    """With the settings that a school gets, and starting from whatever is in its folder."""

    def __init__(self, folder, *arguments):
        # Tests play faster than any child.
        env = {"FLIPSUM_MOVES_PER_SECOND": "100000", **own_servers()}
        super().__init__(folder, *arguments, env=env)
        # Or each of its processes would compile the whole project again.
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)
        self.url = f"http://{HOST}:{self.port}"


class Site(StockSite):
    """Quicker than `StockSite`, and repeatable.

    It has the settings in `tests.quick_site.settings`. A first start on SQLite copies a database
    that is built once for the run. While it runs, `shell` does not start Django for each call.
    """

    # Where the databases to copy are kept. conftest.py sets it.
    templates = None

    def __init__(self, folder, *arguments):
        # Of two values for an option, the last counts.
        super().__init__(folder, "--web-processes", "1", *arguments)
        self.env["DJANGO_SETTINGS_MODULE"] = "tests.quick_site.settings"
        self._shell = None

    def start(self):
        data = Path(self.env["FLIPSUM_DATA_DIR"])
        if self.templates and "DATABASE_URL" not in self.env and not data.exists():
            copy_template(self.templates, data, demo="--demo" in self.arguments)
        super().start()
        self._shell = WarmShell(self.env)

    def stop(self):
        if self._shell:
            self._shell.close()
        self._shell = None
        return super().stop()

    def shell(self, code):
        return self._shell.run(code) if self._shell else super().shell(code)

    def password(self, username):
        """That of a demo account, or else the one that `add_class` gives everybody."""
        is_demo = re.fullmatch(r"admin|teacher|newcomer|pupil\d+", username)
        return super().password(username) if is_demo and "--demo" in self.arguments else PASSWORD

    def token(self, username):
        return self.shell(TOKEN.format(username=username))

    def add_class(self, *names, age=7):
        """A new school with one class, so that a test on a shared site disturbs no other.

        It has `pk`, `link` (the children's sign-in page), and the usernames `administrator`,
        `teacher` and `children`, the last in the order of `names`.
        """
        made = json.loads(self.shell(ADD_CLASS.format(names=names, age=age, password=PASSWORD)))
        return SimpleNamespace(**made)


def client_for(url, **options):
    """For plain HTTP on loopback, so it spends no time on reading certificates."""
    return httpx.Client(base_url=url, timeout=60, trust_env=False, verify=False, **options)


@contextmanager
def sign_in(url, username, password):
    """A browser without scripts, signed in on the password page."""
    with client_for(url, follow_redirects=True) as browser:
        token = browser.get("/sign-in/").cookies["csrftoken"]
        form = {"username": username, "password": password, "csrfmiddlewaretoken": token}
        assert browser.post("/sign-in/", data=form, follow_redirects=False).is_redirect
        yield browser

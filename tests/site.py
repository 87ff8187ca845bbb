"""A real `flipsum serve`, with its own worker, for tests that need the whole site."""

import os
import re
import subprocess
import sys
import time
import uuid

import httpx
import psycopg
import redis

from benchmarks.servers import free_port

# Not localhost, which browsers trust with features that a tablet on the school's network lacks.
HOST = "flipsum.test"
# The Redis database that counts the sites. Theirs come after it, and the unit tests' before.
REDIS_COUNTER = 64


def eventually(check, seconds=60):
    """The first true result of `check`. The wait is generous, as this measures no speed."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.1)
    return result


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


class Site:
    def __init__(self, folder, *arguments):
        self.folder = folder
        self.arguments = arguments
        self.port = free_port()
        self.url = f"http://{HOST}:{self.port}"
        self.local_url = f"http://127.0.0.1:{self.port}"
        self.env = {
            **os.environ,
            "FLIPSUM_DATA_DIR": str(folder / "data"),
            "DJANGO_SETTINGS_MODULE": "flipsum.settings",
            **own_servers(),
        }

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()

    def start(self):
        with (self.folder / "output.txt").open("w") as output:
            self.process = subprocess.Popen(
                [
                    sys.executable,
                    "-m",
                    "flipsum",
                    "serve",
                    "--port",
                    str(self.port),
                    *self.arguments,
                ],
                env=self.env,
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        try:
            eventually(lambda: "Ready." in self.output or self.process.poll() is not None, 180)
        except AssertionError:
            self.stop()
            raise
        assert self.process.poll() is None, self.output

    def stop(self):
        self.process.terminate()
        return self.process.wait(30)

    @property
    def output(self):
        return (self.folder / "output.txt").read_text()

    def password(self, username):
        """As printed by --demo."""
        username = "pupil01" if username.startswith("pupil") else username
        return re.search(rf"^ +{username} +(\S+)", self.output, re.MULTILINE)[1]

    def run(self, *arguments):
        """Run another `flipsum` command on the same data."""
        command = [sys.executable, "-m", "flipsum", *arguments]
        return subprocess.run(command, env=self.env, capture_output=True, text=True, check=False)

    def shell(self, code):
        """Run Python against the site's database, and return what it prints."""
        command = [sys.executable, "-m", "django", "shell", "--verbosity", "0", "-c", code]
        done = subprocess.run(command, env=self.env, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def api(self, username):
        token = self.run("token", username).stdout.strip()
        return httpx.Client(
            base_url=f"{self.local_url}/api/v1/",
            headers={"Authorization": f"Token {token}"},
            timeout=30,
            trust_env=False,
        )

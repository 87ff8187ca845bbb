"""Kolibri, from PyPI, logging answers to an exercise."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from uuid import uuid4

from benchmarks.servers import free_port
from benchmarks.sockets import CSRF, JSON, Connection
from benchmarks.web_servers import listening

VERSION = "0.19.5"
THREADS = 8
ANSWERS_AN_EXERCISE = 10
TRACKER = "/api/logger/trackprogress/"


def install(venv: Path) -> Path:
    """Its own Python, with the same Granian as Flipsum's."""
    python = venv / "bin" / "python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    wanted = [f"kolibri=={VERSION}", f"granian=={version('granian')}"]
    subprocess.run([python, "-m", "pip", "install", "--quiet", *wanted], check=True)
    return python


class Learner:
    def __init__(self, port: int, session: str) -> None:
        self._browser = Connection(port, {"kolibri": session, "kolibri_csrftoken": CSRF})
        self._exercises: list[str] = []

    async def prepare(self, answers: int) -> None:
        """Open exercises beforehand, as matches are dealt beforehand for Flipsum."""
        while len(self._exercises) < answers:
            ids = {name: uuid4().hex for name in ("node_id", "content_id", "channel_id")}
            body = {**ids, "kind": "exercise", "mastery_model": {"type": "do_all"}}
            reply = await self._browser.fetch("POST", TRACKER, json.dumps(body), JSON)
            self._exercises += [json.loads(reply.body)["session_id"]] * ANSWERS_AN_EXERCISE

    async def act(self) -> None:
        answer = {"item": uuid4().hex, "correct": 1, "time_spent": 2, "answer": {"value": 12}}
        body = json.dumps({"interactions": [answer], "time_spent_delta": 2})
        reply = await self._browser.fetch("PUT", f"{TRACKER}{self._exercises.pop()}/", body, JSON)
        if not json.loads(reply.body)["attempts"]:
            raise RuntimeError("Kolibri logged no answer.")


@contextmanager
def learners(venv: Path, home: Path, count: int) -> Iterator[list[Learner]]:
    """Only its web application runs, so it has no job that could ping or look for peers."""
    python, port = install(venv), free_port()
    env = {
        "PATH": os.environ["PATH"],
        "KOLIBRI_HOME": str(home),
        "KOLIBRI_DISABLE_PING": "1",
        "KOLIBRI_ZEROCONF_ENABLED": "0",
    }
    home.mkdir()
    # A copy, since beside this file `import kolibri` would find this file.
    script = home / "kolibri_site.py"
    script.write_text(Path(__file__).with_name(script.name).read_text())
    keys = home / "keys.json"
    subprocess.run([python, script, str(count), keys], env=env, check=True, capture_output=True)
    granian = (
        f"-m granian kolibri_site:application --factory --interface wsgi --port {port} "
        f"--blocking-threads {THREADS} --backpressure 1000 --workers-kill-timeout 3"
    )
    with listening([python, *granian.split()], port, env=env, cwd=home, stdout=subprocess.DEVNULL):
        yield [Learner(port, session) for session in json.loads(keys.read_text())]

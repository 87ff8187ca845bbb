"""A real `flipsum serve` on loopback, for tests and benchmarks."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Self, TypeVar

import httpx

from benchmarks.servers import free_port

T = TypeVar("T")


def eventually(check: Callable[[], T], seconds: float = 60) -> T:
    """The first true result of `check`. The wait is generous, as this measures no speed."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        if time.monotonic() > deadline:
            raise TimeoutError("It never happened.")
        time.sleep(0.1)
    return result


class Site:
    """Its data is in `folder`/data and what it prints in `folder`/output.txt.

    `arguments` go to `flipsum serve`, and `env` is added to this process's environment.
    """

    def __init__(self, folder: Path, *arguments: str, env: Mapping[str, str] | None = None) -> None:
        self.folder = folder
        self.arguments = arguments
        self.port = free_port()
        self.local_url = f"http://127.0.0.1:{self.port}"
        self.env = {
            **os.environ,
            "FLIPSUM_DATA_DIR": str(folder / "data"),
            "DJANGO_SETTINGS_MODULE": "flipsum.settings",
            **(env or {}),
        }

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def start(self) -> None:
        command = [sys.executable, "-m", "flipsum", "serve", "--port", str(self.port)]
        self.folder.mkdir(parents=True, exist_ok=True)
        with (self.folder / "output.txt").open("w") as output:
            self.process = subprocess.Popen(
                [*command, *self.arguments], env=self.env, stdout=output, stderr=subprocess.STDOUT
            )
        try:
            eventually(lambda: "Ready." in self.output or self.process.poll() is not None, 180)
        except BaseException:
            self.stop()
            raise
        if self.process.poll() is not None:
            raise RuntimeError(f"The site did not start:\n{self.output}")

    def stop(self) -> int:
        self.process.terminate()
        try:
            return self.process.wait(60)
        finally:
            self.process.kill()

    @property
    def output(self) -> str:
        return (self.folder / "output.txt").read_text()

    def password(self, username: str) -> str:
        """As printed by --demo."""
        username = "pupil01" if username.startswith("pupil") else username
        return str(re.findall(rf"^ +{username} +(\S+)", self.output, re.MULTILINE)[0])

    def run(self, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
        """Run another `flipsum` command on the same data."""
        return self.python("flipsum", *arguments)

    def shell(self, code: str) -> str:
        """Run Python against the site's database, and return what it prints."""
        done = self.python("django", "shell", "--verbosity", "0", "-c", code)
        if done.returncode:
            raise RuntimeError(done.stderr)
        return done.stdout.strip()

    def python(self, module: str, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
        """Run a module with the site's settings."""
        command = [sys.executable, "-m", module, *arguments]
        return subprocess.run(command, env=self.env, capture_output=True, text=True, check=False)

    def token(self, username: str) -> str:
        return self.run("token", username).stdout.strip()

    def api(self, username: str) -> httpx.Client:
        return httpx.Client(
            base_url=f"{self.local_url}/api/v1/",
            headers={"Authorization": f"Token {self.token(username)}"},
            timeout=30,
            trust_env=False,
        )

"""Keeps the site's processes running, and leaves none behind."""

import ctypes
import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from types import TracebackType
from typing import Self

from flipsum.config import import_path

logger = logging.getLogger(__name__)

GRACE_SECONDS = 5
RESTART_SECONDS = 2
PR_SET_PDEATHSIG = 1


class ChildProcess:
    """A Python module run in a process group of its own, so that its own children stop with it."""

    def __init__(self, name: str, arguments: Sequence[str]) -> None:
        self.name = name
        self.arguments = arguments
        self.start()

    def start(self) -> None:
        self.started = time.monotonic()
        self.process = subprocess.Popen(
            [sys.executable, *_safe_path(), "-m", "flipsum.serving.launch", *self.arguments],
            stdin=subprocess.DEVNULL,
            # Otherwise glibc keeps a heap for each thread, as large as its largest page needed.
            env={"MALLOC_ARENA_MAX": "2", **os.environ},
            start_new_session=True,
            preexec_fn=_stop_with_parent,
        )

    def kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


def _safe_path() -> list[str]:
    """Without -P, `-m` imports from the current folder. A checkout may need that."""
    return [] if import_path.current_folder() == import_path.ROOT else ["-P"]


def _stop_with_parent() -> None:
    """On Linux, have the kernel stop this process even if the supervisor is killed outright."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGTERM)


class Supervisor:
    """Starts the children on entry and stops them on exit. SIGTERM and Ctrl-C end `watch`."""

    def __init__(self, commands: Mapping[str, Sequence[str]]) -> None:
        self.commands = commands
        self.children: list[ChildProcess] = []
        self.stopping = False

    def __enter__(self) -> Self:
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            # Under nohup, SIGHUP stays ignored.
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, self._stop_soon)
        self.children = [ChildProcess(name, command) for name, command in self.commands.items()]
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        for child in self.children:
            child.process.terminate()
        deadline = time.monotonic() + GRACE_SECONDS
        for child in self.children:
            with suppress(subprocess.TimeoutExpired):
                child.process.wait(max(0, deadline - time.monotonic()))
            child.kill()

    def _stop_soon(self, number: int, frame: object) -> None:
        self.stopping = True

    def dead(self) -> list[ChildProcess]:
        return [child for child in self.children if child.process.poll() is not None]

    def watch(self, seconds: float) -> None:
        """Start again any child that dies, for this long or until told to stop."""
        end = time.monotonic() + seconds
        while not self.stopping and time.monotonic() < end:
            for child in self.dead():
                if time.monotonic() - child.started > RESTART_SECONDS:
                    logger.warning("The %s process stopped. Starting it again.", child.name)
                    child.kill()
                    child.start()
            time.sleep(0.1)

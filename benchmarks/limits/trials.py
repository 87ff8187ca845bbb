"""What a trial is, and the caps and meters that it runs under."""

import resource
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import NamedTuple

import psutil

MEGABYTE = 1024 * 1024
MAX_MEMORY = 1024 * MEGABYTE
MAX_SECONDS = 120
# A refusal that takes more processor time than this is not quick.
REFUSAL_SECONDS = 10


@dataclass
class Cost:
    seconds: float = 0
    memory: int = 0


class Trial(NamedTuple):
    name: str
    # Fills in the cost, and returns the status and the text that a person would see.
    run: Callable[[Cost], tuple[int, str]]
    status: int
    words: str
    is_refused: bool = True


def cap(process: psutil.Process) -> None:
    """From now on. Past the first an allocation fails, and past the second the process dies."""
    process.rlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    most = int(_seconds(process)) + MAX_SECONDS
    process.rlimit(resource.RLIMIT_CPU, (most, resource.RLIM_INFINITY))


@contextmanager
def metered(process: psutil.Process, cost: Cost) -> Iterator[None]:
    """Caps the process, and samples it a hundred times a second."""
    cap(process)
    before, done = _seconds(process), threading.Event()

    def sample() -> None:
        with suppress(psutil.NoSuchProcess):
            cost.seconds = _seconds(process) - before
            cost.memory = max(cost.memory, process.memory_info().rss)

    def watch() -> None:
        while not done.wait(0.01):
            sample()

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
        sample()


def _seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system

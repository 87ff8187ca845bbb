"""Threads that take turns at running Python get more done than threads that fight over it.

Python's sqlite3 lets go of the interpreter for every column that it reads. Beside one busy thread,
a move would wait to get it back a hundred times, some of them while holding the write lock.
"""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager


class Turns:
    """First come, first served. Work that outlasts its turn goes on beside the next."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._lock = threading.Lock()
        # The first is running, since `_began`. Each of the others waits for its event.
        self._queue: deque[threading.Event] = deque()
        self._began = 0.0

    @contextmanager
    def take(self) -> Iterator[None]:
        mine = threading.Event()
        with self._lock:
            self._queue.append(mine)
            if len(self._queue) == 1:
                self._start_next()
        try:
            while not mine.wait(self._began + self._seconds - time.monotonic()):
                with self._lock:
                    if not mine.is_set() and time.monotonic() >= self._began + self._seconds:
                        self._queue.popleft()
                        self._start_next()
            yield
        finally:
            with self._lock:
                if self._queue and self._queue[0] is mine:
                    self._queue.popleft()
                    self._start_next()

    def _start_next(self) -> None:
        if self._queue:
            self._began = time.monotonic()
            self._queue[0].set()

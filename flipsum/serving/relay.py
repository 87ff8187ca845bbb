"""A pool in which one thread does all the work, until it is kept too long by one job.

Python's sqlite3 lets go of the interpreter for every column that it reads. Beside one busy thread,
a move would wait to get it back a hundred times, some of them while holding the write lock.
"""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from queue import SimpleQueue
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Relay(Executor):
    """Jobs run in the order given. After `seconds` on one job, a thread must pass the baton on."""

    def __init__(self, threads: int, seconds: float) -> None:
        self._jobs: SimpleQueue[tuple[Future[Any], Callable[[], Any]]] = SimpleQueue()
        self._baton = threading.Semaphore(1)
        self._lock = threading.Lock()
        # The job that the thread with the baton is doing, and when it began.
        self._current: tuple[Future[Any], float] | None = None
        threading.Thread(target=self._keep_watch, args=[seconds], daemon=True).start()
        for _ in range(threads):
            threading.Thread(target=self._run, name="relay", daemon=True).start()

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future: Future[T] = Future()
        self._jobs.put((future, partial(fn, *args, **kwargs)))
        return future

    def _run(self) -> None:
        while self._baton.acquire():
            while self._do(*self._jobs.get()):
                pass

    def _do(self, future: Future[Any], job: Callable[[], Any]) -> bool:
        """Says whether this thread still has the baton."""
        self._current = mine = future, time.monotonic()
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(job())
            except BaseException as error:
                future.set_exception(error)
        return self._let_go(mine)

    def _keep_watch(self, seconds: float) -> None:
        while True:
            time.sleep(seconds / 2)
            current = self._current
            if current and time.monotonic() - current[1] > seconds and self._let_go(current):
                self._baton.release()

    def _let_go(self, job: tuple[Future[Any], float]) -> bool:
        """True for only one caller: the thread that has finished the job, or the watch."""
        with self._lock:
            if self._current is not job:
                return False
            self._current = None
            return True

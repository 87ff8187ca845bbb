"""Beat's scheduler. Celery's own follows the wall clock, so a step back would silence it."""

import logging
import time
from typing import Any

from celery.beat import Scheduler

logger = logging.getLogger(__name__)

# A machine that is on for one lesson a day still runs every job.
MAX_FIRST_WAIT_SECONDS = 600
MIN_JUMP_SECONDS = 300
# Linux's monotonic clock stops while the machine sleeps. Its boot clock, and macOS's, do not.
ELAPSED_CLOCK = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)


def elapsed() -> float:
    """Seconds by a clock that nobody can set."""
    return time.clock_gettime(ELAPSED_CLOCK)


class ElapsedTimeScheduler(Scheduler):
    """Sends each job at its interval of real time, and reports jumps of the wall clock."""

    def setup_schedule(self) -> None:
        self.merge_inplace(self.app.conf.beat_schedule)
        now = elapsed()
        self._offset = time.time() - now
        self._due = {
            name: now + min(_interval(entry), MAX_FIRST_WAIT_SECONDS)
            for name, entry in self.schedule.items()
        }

    def tick(self, *args: Any, **kwargs: Any) -> float:
        """Send at most one job, and return the seconds until the next."""
        producer, now = self.producer, elapsed()
        was, self._offset = self._offset, time.time() - now
        if abs(self._offset - was) > MIN_JUMP_SECONDS:
            logger.warning("The clock jumped by %+d seconds.", self._offset - was)
            report = self.Entry(
                name="clock-jumped",
                task="flipsum.tasks.clock_jumped",
                args=(now + was, now + self._offset),
                app=self.app,
            )
            self.apply_entry(report, producer)
            return 0
        name = min(self._due, key=self._due.__getitem__)
        if self._due[name] > now:
            return self._due[name] - now
        self._due[name] = now + _interval(self.schedule[name])
        self.apply_entry(self.schedule[name], producer)
        return 0


def _interval(entry: Any) -> float:
    return float(entry.schedule.seconds)

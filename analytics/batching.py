"""Sends the worker one task for many changed matches, outside the request."""

import logging
import threading
import time
from collections.abc import Callable
from uuid import UUID

from django.conf import settings

logger = logging.getLogger(__name__)

# After the broker fails, nothing is sent for this many seconds.
RETRY_SECONDS = 5
# The busier the site, the longer it collects, so that the worker does more at a time.
SECONDS_PER_MATCH, MAX_WAIT = 0.05, 2.0


class TaskBatcher:
    """Collects matches for `ANALYSIS_BATCH_SECONDS` or more, then sends them from its own thread.

    What it holds when its process dies is left to the sweep.
    """

    def __init__(self, send: Callable[[list[str]], object]) -> None:
        self._send = send
        self._lock = threading.Lock()
        self._changed: set[UUID] = set()
        self._is_sending = False

    def add(self, match_id: UUID) -> None:
        if not settings.ANALYSIS_BATCH_SECONDS:
            self._try({match_id})
            return
        with self._lock:
            self._changed.add(match_id)
            if not self._is_sending:
                threading.Thread(
                    target=self._keep_sending, name="task-batcher", daemon=True
                ).start()
                self._is_sending = True

    def _keep_sending(self) -> None:
        changed: set[UUID] = set()
        while True:
            wait = settings.ANALYSIS_BATCH_SECONDS + SECONDS_PER_MATCH * len(changed)
            time.sleep(min(wait, MAX_WAIT))
            with self._lock:
                changed, self._changed = self._changed, set()
                if not changed:
                    self._is_sending = False
                    return
            if not self._try(changed):
                time.sleep(RETRY_SECONDS)

    def _try(self, changed: set[UUID]) -> bool:
        try:
            self._send([str(pk) for pk in changed])
        except Exception as error:
            logger.warning("The broker is unreachable. Analysis waits for a sweep: %r", type(error))
            return False
        return True

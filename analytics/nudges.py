"""Telling the worker which matches have grown: many in one task, and never on a child's time."""

import logging
import threading
import time
from collections.abc import Callable
from uuid import UUID

from django.conf import settings

logger = logging.getLogger(__name__)

# After the broker fails, nudges wait for this many seconds.
BROKER_REST = 5
# The busier the site, the longer it gathers, so that the worker does more at a time.
SECONDS_A_MATCH, LONGEST_WAIT = 0.05, 2.0


class Nudger:
    """Gathers matches for `NUDGE_SECONDS` or more, then sends them from a thread of its own.

    What it holds when its process dies is left to the sweep.
    """

    def __init__(self, send: Callable[[list[str]], object]) -> None:
        self._send = send
        self._lock = threading.Lock()
        self._grown: set[UUID] = set()
        self._is_sending = False

    def add(self, match_id: UUID) -> None:
        if not settings.NUDGE_SECONDS:
            self._try({match_id})
            return
        with self._lock:
            self._grown.add(match_id)
            if not self._is_sending:
                threading.Thread(target=self._keep_sending, name="nudger", daemon=True).start()
                self._is_sending = True

    def _keep_sending(self) -> None:
        grown: set[UUID] = set()
        while True:
            time.sleep(min(settings.NUDGE_SECONDS + SECONDS_A_MATCH * len(grown), LONGEST_WAIT))
            with self._lock:
                grown, self._grown = self._grown, set()
                if not grown:
                    self._is_sending = False
                    return
            if not self._try(grown):
                time.sleep(BROKER_REST)

    def _try(self, grown: set[UUID]) -> bool:
        try:
            self._send([str(pk) for pk in grown])
        except Exception as error:
            logger.warning("The broker is away, so the analysis waits for a sweep: %r", type(error))
            return False
        return True

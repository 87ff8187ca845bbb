"""The analysis as Celery jobs: a nudge after each move, and sweeps for any nudge that is lost."""

import logging
import time
from datetime import timedelta
from uuid import UUID

from celery import shared_task
from django.core.cache import cache
from django.utils import timezone
from kombu.exceptions import OperationalError

from analytics import services
from analytics.models import Cursor
from games.models import Match

logger = logging.getLogger(__name__)

# After the broker fails, moves stop waiting for it for this many seconds.
BROKER_REST = 30
_broker = {"resting_until": 0.0}
# A match has one nudge in the queue at a time, so that they do not pile up while the worker is
# away. After this many seconds a nudge is taken to be lost.
NUDGE_LIFE = 600


@shared_task
def analyse_match(match_id: str) -> None:
    services.analyse_match(match_id=UUID(match_id))


@shared_task
def sweep(hours: int | None = None) -> None:
    """Catch up with the matches of the last few `hours`, or with all of them."""
    since = None if hours is None else timezone.now() - timedelta(hours=hours)
    services.analyse_now(active_since=since)


def nudge(*, match: Match, **_: object) -> None:
    if match.is_try_out or time.monotonic() < _broker["resting_until"]:
        return
    key = f"nudged:{match.pk}"
    nudged_at = cache.get(key)
    if nudged_at and not Cursor.objects.filter(match=match, read_to__gte=nudged_at).exists():
        return
    try:
        analyse_match.delay(str(match.pk))
        cache.set(key, match.log_length, NUDGE_LIFE)
    except (OperationalError, OSError) as error:
        _broker["resting_until"] = time.monotonic() + BROKER_REST
        logger.warning("The broker is away, so the analysis waits for a sweep: %s", error)

"""The analysis as Celery jobs: a nudge after each move, and sweeps for any nudge that is lost."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from uuid import UUID

from celery import shared_task
from django.db import connection
from django.utils import timezone

from analytics import services
from analytics.nudges import Nudger
from games.models import Match

# By then a sweep has done a nudge's work, so a worker that was away drops it.
NUDGE_LIFE = 10


@contextmanager
def _without_flushing() -> Iterator[None]:
    """What a power cut takes from the analysis is made again, so no move need wait for its disk."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA synchronous").fetchone()
        cursor.execute("PRAGMA synchronous=NORMAL")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA synchronous={usual:d}")


@shared_task(expires=NUDGE_LIFE)
@_without_flushing()
def analyse_matches(*match_ids: str) -> None:
    services.analyse_matches(match_ids=[UUID(pk) for pk in match_ids])


@shared_task
@_without_flushing()
def sweep(hours: int | None = None) -> None:
    """Catch up with the matches of the last few `hours`, or with all of them."""
    since = None if hours is None else timezone.now() - timedelta(hours=hours)
    services.analyse_now(active_since=since)


_nudger = Nudger(lambda match_ids: analyse_matches.delay(*match_ids))


def nudge(*, match: Match, **_: object) -> None:
    if not match.is_try_out:
        _nudger.add(match.pk)

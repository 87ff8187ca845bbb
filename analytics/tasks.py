"""The analysis as Celery jobs: a nudge after each move, and sweeps for any nudge that is lost."""

from datetime import timedelta
from uuid import UUID

from celery import shared_task
from django.utils import timezone

from analytics import services
from analytics.nudges import Nudger
from games.models import Match

# By then a sweep has done a nudge's work, so a worker that was away drops it.
NUDGE_LIFE = 10


@shared_task(expires=NUDGE_LIFE)
def analyse_matches(*match_ids: str) -> None:
    services.analyse_matches(match_ids=[UUID(pk) for pk in match_ids])


@shared_task
def sweep(hours: int | None = None) -> None:
    """Catch up with the matches of the last few `hours`, or with all of them."""
    since = None if hours is None else timezone.now() - timedelta(hours=hours)
    services.analyse_now(active_since=since)


_nudger = Nudger(lambda match_ids: analyse_matches.delay(*match_ids))


def nudge(*, match: Match, **_: object) -> None:
    if not match.is_try_out:
        _nudger.add(match.pk)

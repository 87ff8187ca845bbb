"""Moving the timers of a lesson along with the clock, so that a jump ends no match."""

from datetime import datetime
from typing import Any

from django.db.models import F, QuerySet

from games.models import Match, Pause, Presence, Seat


def shift_timers(*, before: datetime, after: datetime) -> None:
    jump = after - before
    unfinished = Match.objects.filter(ended_at=None)
    seats = Seat.objects.filter(match__in=unfinished)
    timers: list[tuple[QuerySet[Any], str]] = [
        (unfinished, "active_at"),
        (unfinished, "resumed_at"),
        (seats, "arrived_at"),
        (seats, "seen_at"),
        (Pause.objects.all(), "since"),
        (Presence.objects.all(), "seen_at"),
    ]
    # A time on the new side of the jump was written since, and is right already.
    old_side = "lt" if after > before else "gt"
    for rows, field in timers:
        stale = rows.filter(**{f"{field}__{old_side}": before + jump / 2})
        stale.update(**{field: F(field) + jump})
    unfinished.exclude(ends_at=None).update(ends_at=F("ends_at") + jump)

"""Who has a screen open. A screen counts as open for a little while after it was last marked."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver
from django.utils import timezone

from games.live.screens import Screen
from games.models import Presence, Seat
from school.models import User

MARK_SECONDS = 10
LINGERS = timedelta(seconds=25)


def arrive(screen: Screen) -> Presence:
    """Note a child's screen that has just opened. The counters are as they stood before that."""
    presence, _ = Presence.objects.get_or_create(pk=screen.student)
    returning = Seat.objects.filter(pk__in=screen.seats).exclude(seen_at__gt=open_since())
    with transaction.atomic():
        returning.update(arrived_at=timezone.now())
        _step_away(Seat.objects.filter(player=screen.student))
        mark_seen([screen])
    return presence


def mark_seen(screens: Collection[Screen]) -> None:
    now = timezone.now()
    students = {screen.student for screen in screens} - {None}
    seats = {seat for screen in screens for seat in screen.seats}
    Presence.objects.filter(pk__in=students).update(seen_at=now)
    Seat.objects.filter(pk__in=seats).update(seen_at=now, is_called=False)


def open_since() -> datetime:
    """A screen that was seen after this is taken to be open now."""
    return timezone.now() - LINGERS


def is_open(seen_at: datetime | None) -> bool:
    return seen_at is not None and seen_at > open_since()


@receiver(user_logged_out)
def _forget(user: User | None, **kwargs: Any) -> None:
    if user is not None:
        Presence.objects.filter(student=user).update(seen_at=None)
        _step_away(Seat.objects.filter(player=user))


def _step_away(seats: QuerySet[Seat]) -> None:
    """No need to linger when the child's screen is known to show something else."""
    seats.filter(seen_at__gt=open_since()).update(seen_at=open_since())

"""Who has a screen open. A screen counts as open for a little while after it was last marked."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db.models import Case, Q, QuerySet, Value, When
from django.dispatch import receiver
from django.utils import timezone

from common.prepared import prepared, update
from games.live.screens import Screen
from games.models import Presence, Seat
from school.models import User

MARK_SECONDS = 10
OPEN_FOR = timedelta(seconds=25)


def arrive(screen: Screen) -> Presence:
    """Note a child's screen that has just opened. The counters are as they stood before that."""
    assert screen.student is not None
    presence = next(iter(_presence(screen.student)), None)
    if presence is None:
        presence, _ = Presence.objects.get_or_create(pk=screen.student)
    now, since = timezone.now(), open_since()
    showing = set(_showing(screen.student, screen.seats, since))
    # In no transaction, as others lock these rows in either order.
    update(Presence, {"student": screen.student}, seen_at=now)
    # No need to linger when the child's screen is known to show something else.
    for seat in showing.difference(screen.seats):
        update(Seat, {"id": seat}, seen_at=since)
    for seat in screen.seats:
        arrival = {} if seat in showing else {"arrived_at": now}
        update(Seat, {"id": seat}, seen_at=now, is_called=False, **arrival)
    return presence


@prepared
def _presence(student: int) -> QuerySet[Presence]:
    return Presence.objects.filter(pk=student)


@prepared
def _showing(student: int, seats: Collection[int], since: datetime) -> QuerySet[Seat, int]:
    """Which of these seats, and of the child's others, a screen has shown lately."""
    shown = Seat.objects.filter(Q(player=student) | Q(pk__in=seats), seen_at__gt=since)
    return shown.order_by().values_list("pk", flat=True)


def mark_seen(screens: Collection[Screen]) -> None:
    now = timezone.now()
    students = {screen.student for screen in screens} - {None}
    seats = {seat for screen in screens for seat in screen.seats}
    Presence.objects.filter(pk__in=students).update(seen_at=now)
    # After any gap the table's wait starts again, so that an outage costs no child their seat.
    arrived = Case(When(seen_at__gt=open_since(), then="arrived_at"), default=Value(now))
    Seat.objects.filter(pk__in=seats).update(arrived_at=arrived, seen_at=now, is_called=False)


def open_since() -> datetime:
    """A screen that was seen after this is taken to be open now."""
    return timezone.now() - OPEN_FOR


def is_open(seen_at: datetime | None) -> bool:
    return seen_at is not None and seen_at > open_since()


@receiver(user_logged_out)
def _mark_signed_out(user: User | None, **kwargs: Any) -> None:
    if user is not None:
        Presence.objects.filter(student=user).update(seen_at=None)
        shown = Seat.objects.filter(seen_at__gt=open_since())
        for match, number in shown.filter(player=user).values_list("match", "number"):
            with_guests = shown.filter(Q(number=number) | Q(guest_of=number), match=match)
            with_guests.update(seen_at=open_since())

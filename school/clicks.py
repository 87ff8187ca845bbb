"""Tells a double click from a new request, whichever web processes its two halves reach."""

from datetime import timedelta

from django.utils import timezone

from school.codes import digest
from school.models import RecentClick

DOUBLE_CLICK = timedelta(seconds=3)


def is_first_click(request_key: str) -> bool:
    """True for just one of the calls with this key that come within a double click's time."""
    now = timezone.now()
    RecentClick.objects.exclude(at__range=(now - DOUBLE_CLICK, now + DOUBLE_CLICK)).delete()
    return RecentClick.objects.get_or_create(key=digest(request_key), defaults={"at": now})[1]

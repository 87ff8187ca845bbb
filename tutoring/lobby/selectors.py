from datetime import timedelta
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.live.presence import open_since
from games.selectors import unfinished_seats
from school.access import classmates
from school.models import User
from tutoring.controls import settings_for, settings_of
from tutoring.models import OpenTable

MAX_WAIT = timedelta(minutes=20)
DOUBLE_TAP = timedelta(seconds=10)


def live_tables() -> QuerySet[OpenTable]:
    """A table is on offer only while its host has a screen open."""
    return (
        OpenTable.objects.filter(
            host__presence__seen_at__gt=open_since(), opened_at__gt=timezone.now() - MAX_WAIT
        )
        .select_related("host")
        .prefetch_related("places__student")
    )


def _any_table(school: int) -> bool:
    """Every visit to a child's home page asks about the lobby, which is mostly empty."""
    since = timezone.now() - MAX_WAIT
    return OpenTable.objects.filter(host__school=school, opened_at__gt=since).exists()


def table_of(student: User) -> OpenTable | None:
    """Where the child waits on their own device, as its host or having joined."""
    if not _any_table(student.school_id):
        return None
    joined = Q(places__student=student, is_shared=False)
    return live_tables().filter(Q(host=student) | joined).first()


def just_started(student: User) -> UUID | None:
    """The match that the first of two taps began."""
    seats = unfinished_seats(student).filter(match__started_at__gt=timezone.now() - DOUBLE_TAP)
    return seats.filter(is_unasked=False).values_list("match_id", flat=True).first()


def tables_to_join(student: User) -> list[OpenTable]:
    """Classmates' tables with a game that this child may choose, the longest waiting first."""
    if not _any_table(student.school_id):
        return []
    tables = live_tables().filter(is_shared=False, host__in=classmates(student))
    others = list(tables.exclude(places__student=student))
    if not others:
        return []
    settings = settings_for(student)
    return [table for table in others if settings.may_choose(table.description.game, student.age)]


def possible_guests(table: OpenTable) -> list[User]:
    """The host's classmates who may choose this game, and have yet to sit down."""
    others = list(classmates(table.host).exclude(place__table=table))
    settings, game = settings_of(others), table.description.game
    return [child for child in others if settings[child.pk].may_choose(game, child.age)]

"""Opening, joining and starting tables. A table that fills starts by itself."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q

from games.descriptions import Preset
from games.lessons import call_to_table
from games.live.counters import notify_screens
from games.live.presence import arrive, open_since
from games.live.screens import Screen
from games.models import Match
from games.services import Computer, put_other_matches_aside
from school.models import School, User
from tutoring.lobby.selectors import live_tables, possible_guests, tables_to_join
from tutoring.models import OpenTable, Place
from tutoring.starting import start_match


class TableGoneError(Exception):
    """The table has started or closed, or was never open to this child."""


def open_table(*, host: User, game: str, preset: Preset, level: int, is_shared: bool) -> OpenTable:
    with _lobby_lock(host):
        leave_lobby(people=[host])
        table = OpenTable.objects.create(
            host=host,
            game=game,
            options=preset.options,
            faces=preset.faces,
            level=level,
            is_shared=is_shared,
        )
        _notify_classmates([host])
    return table


def join(*, student: User, table_id: int) -> Match | None:
    """Take a seat at a classmate's table. Returns the match if that fills it."""
    with _lobby_lock(student):
        if table_id not in [table.pk for table in tables_to_join(student)]:
            raise TableGoneError
        return _seat(student, table_id)


def seat_guest(*, table: OpenTable, guest: User) -> Match | None:
    """Seat a child who has proved who they are on the host's tablet."""
    with _lobby_lock(table.host):
        if guest not in possible_guests(_reload(table.pk)):
            return None
        return _seat(guest, table.pk)


def set_computers(*, table: OpenTable, count: int) -> Match | None:
    """The count is given whole, so that a double tap adds only one."""
    with _lobby_lock(table.host):
        table = _reload(table.pk)
        table.computers = min(count, table.computers + table.free_seats)
        table.save(update_fields=["computers"])
        return _start_if_full(table)


def start(*, table: OpenTable) -> Match | None:
    """Start with those who have come, if they are enough."""
    with _lobby_lock(table.host):
        table = _reload(table.pk)
        return _start(table) if table.has_enough else None


def leave(*, student: User) -> None:
    with _lobby_lock(student):
        leave_lobby(people=[student])


def leave_lobby(*, people: Collection[User]) -> None:
    """Close the tables that these children host, and free their places at any other."""
    involved = Q(open_table__host__in=people) | Q(open_table__places__student__in=people)
    if hosts := list(User.objects.filter(involved).distinct()):
        OpenTable.objects.filter(host__in=people).delete()
        Place.objects.filter(student__in=people).delete()
        _notify_classmates(hosts)


@contextmanager
def _lobby_lock(student: User) -> Iterator[None]:
    """One change to a school's lobby at a time, so that two children never get one seat.

    SQLite's write lock sees to that already. The row lock is for PostgreSQL.
    """
    arrive(Screen(student.pk))
    with transaction.atomic():
        School.objects.select_for_update(no_key=True).get(pk=student.school_id)
        joined = Place.objects.filter(student__school=student.school_id, table__is_shared=False)
        gone = joined.exclude(student__presence__seen_at__gt=open_since())
        leave_lobby(people=[place.student for place in gone.select_related("student")])
        yield


def _reload(table_id: int) -> OpenTable:
    table = live_tables().filter(pk=table_id).first()
    if table is None:
        raise TableGoneError
    return table


def _seat(student: User, table_id: int) -> Match | None:
    leave_lobby(people=[student])
    Place.objects.create(table_id=table_id, student=student)
    return _start_if_full(_reload(table_id))


def _start_if_full(table: OpenTable) -> Match | None:
    if table.free_seats:
        _notify_classmates([table.host])
        return None
    return _start(table)


def _start(table: OpenTable) -> Match:
    """The table itself goes with `match_created`, as any does whose host starts a match."""
    children = [*table.friends, table.host]
    match = start_match(
        game=table.game,
        options=table.options,
        faces=table.faces,
        players=[*table.friends, *[Computer(table.level)] * table.computers, table.host],
    )
    put_other_matches_aside(students=children, keep=[match])
    if not table.is_shared:
        call_to_table(match=match, students=children)
    return match


def _notify_classmates(hosts: Collection[User]) -> None:
    notify_screens(User.objects.filter(classes__students__in=hosts), "lobby")

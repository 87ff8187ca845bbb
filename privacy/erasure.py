"""Erasing people for good, so that not even an older backup brings them back."""

from contextlib import suppress
from uuid import UUID

from django.db import DatabaseError, connection, transaction
from django.db.models import Exists, OuterRef

from games.models import Match, Round, Seat
from games.services import leave_other_matches
from privacy import ledger
from school import audit
from school.archive import archive_people
from school.erased import leave_marks
from school.models import Action, Erased, User

# Deleted in one transaction, which keeps the write lock short.
MATCHES_AT_ONCE = 20


def erase(*, person: User, by: User | None, kind: str = "") -> None:
    """Remove the person, their rounds and own matches. Shared matches keep a nameless seat.

    The id is noted first, so an erasure that is cut short is finished by `finish_erasures`.
    """
    with transaction.atomic():
        # Of simultaneous erasures, only one inserts the row.
        _row, is_first = Erased.objects.get_or_create(uid=person.uid)
        if is_first:
            audit.record(
                school=person.school, action=Action.ERASURE, by=by, kind=kind or person.role
            )
        merged = set(person.merged_accounts.values_list("uid", flat=True))
        Erased.objects.bulk_create([Erased(uid) for uid in merged], ignore_conflicts=True)
        ledger.write_erasures({person.uid, *merged})
    _remove(person)


def finish_erasures() -> int:
    """Erase anyone who is here although their id is noted, as after a restore. Says how many."""
    # The ledger is outside every backup. The table is what other machines see.
    ids = erased_ids()
    ledger.write_erasures(ids)
    known = set(Erased.objects.values_list("uid", flat=True))
    Erased.objects.bulk_create([Erased(uid) for uid in ids - known], ignore_conflicts=True)
    back = list(User.objects.filter(uid__in=Erased.objects.values("uid")))
    for person in back:
        _remove(person)
    return len(back)


def erased_ids() -> set[UUID]:
    """From the ledger and from the database, if that can still be read."""
    ids = ledger.read_erasures()
    with suppress(DatabaseError):
        ids |= set(Erased.objects.values_list("uid", flat=True))
    return ids


def _lock(person: User) -> bool:
    """Make simultaneous erasures take turns. False if the other has finished."""
    rows = User.objects.filter(uid=person.uid, pk=person.pk)
    return rows.select_for_update(no_key=True).first() is not None


def _remove(person: User) -> None:
    with transaction.atomic():
        if not _lock(person):
            return
        if person.is_student:
            leave_marks(child=person)
        archive_people(people=[person])
        leave_other_matches(students=[person], keep=[])
    partners = Seat.objects.filter(match=OuterRef("pk"), player__isnull=False).exclude(
        player=person
    )
    own = Match.objects.filter(~Exists(partners), seats__player=person).values_list("pk", flat=True)
    rounds = Round.objects.filter(student=person).values_list("pk", flat=True)
    while batch := list(own[:MATCHES_AT_ONCE]) or list(rounds[:MATCHES_AT_ONCE]):
        with transaction.atomic():
            _lock(person)
            Match.objects.filter(pk__in=batch).delete()
    with transaction.atomic():
        if not _lock(person):
            return
        # The facts that the computer was told to bring up say what the child was weak at.
        Match.objects.filter(seats__player=person).update(focus=[])
        # Or else a seat that the computer took over would pass for the computer's own.
        person.seats.exclude(level=None).update(has_played=True)
        for seat in person.seats.all():
            seat.second_looks.all().delete()
        # One that was begun since the loop above would leave its log behind.
        Match.objects.filter(round__student=person).delete()
        person.delete()
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        _empty_journal()


def _empty_journal() -> None:
    """Old copies of rows linger in SQLite's journal. If it is busy, later writes replace them."""
    with connection.cursor() as cursor:
        (wait,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute("PRAGMA busy_timeout = 500")
        try:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {wait}")

"""Everything that changes the analysis. Each is safe to repeat, and to run while children play."""

from collections.abc import Collection
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from analytics.folding import fold_changed, mark_changed
from analytics.models import Dismissal, LeftOut, Profile
from analytics.reading import read_matches, rewind
from games.models import Match, Seat
from school.models import User

PROFILES_AT_ONCE = 500


def analyse_matches(*, match_ids: Collection[UUID]) -> None:
    """Take in the new rows of these matches' logs."""
    read_matches(Match.objects.filter(pk__in=match_ids))
    players = Seat.objects.filter(match__in=match_ids).values("player")
    fold_changed(Profile.objects.filter(pk__in=players))


def analyse_now(*, active_since: datetime | None = None) -> int:
    """Take in all that is unread. Returns how many matches and children could not be analysed.

    With `active_since`, older matches and any that have failed before are passed over.
    """
    matches = Match.objects.all()
    if active_since:
        matches = matches.filter(active_at__gte=active_since).exclude(cursor__has_failed=True)
    return read_matches(matches) + fold_changed(Profile.objects.all())


def rebuild() -> int:
    """Make every answer, model and finding again from the log. Returns how many failed.

    Old rows are swapped for new a few matches at a time, so no page ever finds them missing.
    """
    failures = read_matches(Match.objects.all(), again=True)
    students = list(Profile.objects.values_list("pk", flat=True))
    for start in range(0, len(students), PROFILES_AT_ONCE):
        mark_changed(students[start : start + PROFILES_AT_ONCE], from_scratch=True)
    return failures + fold_changed(Profile.objects.all())


def leave_out(*, match: Match, by: User) -> None:
    """Take a match out of the analysis of all its players. Its log stays."""
    with transaction.atomic():
        LeftOut.objects.get_or_create(match=match, defaults={"by": by})
        rewind([match.pk])
    analyse_matches(match_ids=[match.pk])


def put_back(*, match: Match) -> None:
    with transaction.atomic():
        LeftOut.objects.filter(match=match).delete()
        rewind([match.pk])
    analyse_matches(match_ids=[match.pk])


def dismiss(*, student: User, subject: str, by: User) -> None:
    """Set a finding aside until three more wrong answers support it."""
    with transaction.atomic():
        Dismissal.objects.update_or_create(
            student=student, subject=subject, defaults={"by": by, "at": timezone.now()}
        )
        mark_changed([student.pk])
    fold_changed(Profile.objects.filter(student=student))


def undo_dismissal(*, student: User, subject: str) -> None:
    with transaction.atomic():
        Dismissal.objects.filter(student=student, subject=subject).delete()
        mark_changed([student.pk])
    fold_changed(Profile.objects.filter(student=student))

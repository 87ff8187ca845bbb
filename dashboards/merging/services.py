"""Moves all that one child's second record holds to their first, and deletes the second."""

from collections.abc import Callable, Sequence
from itertools import count

from django.db import transaction
from django.db.models import Model
from django.utils.translation import gettext as _

from analytics.folding import fold_changed, mark_changed
from analytics.models import Answer, CardPlay, Dismissal, Profile, TimePlayed
from games.models import Presence, Round, Seat
from games.services import leave_match
from privacy.models import Grant, Leaver
from school import audit
from school.archive import restore_people
from school.models import (
    Action,
    ApiToken,
    AuditEntry,
    ImportedChange,
    MergedAccount,
    PasswordLink,
    RosterId,
    User,
)
from school.people import RefusedError, keep_animal_distinct, lock_school
from tutoring import models as tutoring
from tutoring.garden.growth import Stage

# For each table whose rows are moved: its field for the child, and the others of which a child may
# have only one row. Where both records have that row, the kept one's stands.
MOVED: dict[type[Model], tuple[str, Sequence[str] | None]] = {
    Seat: ("player", None),
    Round: ("student", None),
    Answer: ("student", None),
    CardPlay: ("student", ["match"]),
    TimePlayed: ("student", ["match", "day"]),
    Dismissal: ("student", ["subject"]),
    RosterId: ("person", None),
    MergedAccount: ("person", None),
    AuditEntry: ("person", None),
    tutoring.Assignment: ("student", None),
    tutoring.CheckUp: ("student", None),
    tutoring.CheckUpRequest: ("student", []),
    tutoring.Controls: ("student", []),
    tutoring.Plant: ("student", ["subject", "number"]),
    tutoring.Present: ("student", None),
    tutoring.Progress: ("student", ["step"]),
    tutoring.Recommendation: ("student", None),
    tutoring.SupportMember: ("student", ["group"]),
    tutoring.WeeklyCheck: ("student", None),
}
# These go with the second record: ways in, what is worked out again, and the state of a moment.
DROPPED = (
    *(ApiToken, PasswordLink, Grant, Leaver, ImportedChange, Profile, Presence),
    *(tutoring.DoneForToday, tutoring.OpenTable, tutoring.Place),
)


def obstacle_to_merging(one: User, other: User) -> str:
    together = Seat.objects.played().filter(
        player=one, match__in=Seat.objects.played().filter(player=other).values("match")
    )
    if together.exists():
        return _("These two have played at one table, so they are two children.")
    return ""


def merge_children(*, kept: User, other: User, name: str, by: User) -> None:
    """`kept` keeps their card and pictures, and takes `name`. Raises RefusedError."""
    if obstacle := obstacle_to_merging(kept, other):
        raise RefusedError(obstacle)
    _leave_shared_tables(kept, other)
    with transaction.atomic():
        lock_school(kept.school_id)
        both = User.objects.filter(pk__in=[kept.pk, other.pk]).select_for_update().in_bulk()
        if len(both) < 2:
            raise RefusedError(_("One of these records has just been merged or erased."))
        kept, other = both[kept.pk], both[other.pk]
        for combine in _COMBINERS:
            combine(kept, other)
        for model, (field, unique) in MOVED.items():
            _move_rows(model, field, unique, kept, other)
        _combine_people(kept, other, name)
        MergedAccount.objects.create(uid=other.uid, person=kept)
        other.delete()
        mark_changed([kept.pk], from_scratch=True)
        audit.record(school=kept.school, action=Action.MERGE, by=by, person=kept)
    fold_changed(Profile.objects.filter(student=kept))


def _idle_seats(kept: User, other: User) -> list[Seat]:
    """A teacher may have seated both records at one table. One of them never played there."""
    shared = other.seats.filter(match__in=kept.seats.values("match")).select_related("match")
    return [kept.seats.get(match=seat.match) if seat.has_played else seat for seat in shared]


def _leave_shared_tables(kept: User, other: User) -> None:
    for seat in _idle_seats(kept, other):
        if not seat.match.is_over and seat.is_taken:
            leave_match(match=seat.match, seat=seat.number)


def _empty_idle_seats(kept: User, other: User) -> None:
    Seat.objects.filter(pk__in=[seat.pk for seat in _idle_seats(kept, other)]).update(player=None)


def _combine_progress(kept: User, other: User) -> None:
    own = {each.step_id: each for each in kept.progress.all()}
    for theirs in other.progress.filter(step__in=own):
        row = own[theirs.step_id]
        row.matches, row.seconds = row.matches + theirs.matches, row.seconds + theirs.seconds
        if theirs.completed_at and not row.completed_at:
            row.completed_at, row.was_secure = theirs.completed_at, theirs.was_secure
        row.save()


def _combine_gardens(kept: User, other: User) -> None:
    own = {(each.subject, each.number): each for each in kept.plants.all()}
    for theirs in other.plants.all():
        if plant := own.get((theirs.subject, theirs.number)):
            for stage in Stage:
                days = filter(None, (getattr(plant, stage), getattr(theirs, stage)))
                setattr(plant, stage, min(days, default=None))
            plant.save()
    spots = set(kept.presents.values_list("spot", flat=True))
    free = (spot for spot in count() if spot not in spots)
    for number, present in enumerate(other.presents.all(), start=len(spots)):
        present.student, present.number, present.spot = kept, number, next(free)
        present.save()


_COMBINERS: Sequence[Callable[[User, User], None]] = (
    _empty_idle_seats,
    _combine_progress,
    _combine_gardens,
)


def _move_rows(
    model: type[Model], field: str, unique: Sequence[str] | None, kept: User, other: User
) -> None:
    rows = model._base_manager.filter(**{field: other})
    if unique is not None:
        own = model._base_manager.filter(**{field: kept})
        taken = {row[1:] for row in own.values_list("pk", *unique)}
        rows = rows.exclude(
            pk__in=[r[0] for r in rows.values_list("pk", *unique) if r[1:] in taken]
        )
    rows.update(**{field: kept})


def _combine_people(kept: User, other: User, name: str) -> None:
    if other.is_active:
        if not kept.is_active:
            # Their place now is the other record's.
            kept.former_classes.clear()
        restore_people(people=[kept])
        kept.classes.add(*other.classes.all())
    elif not kept.is_active and kept.archived_on and other.archived_on:
        kept.former_classes.add(*other.former_classes.all())
        kept.archived_on = max(kept.archived_on, other.archived_on)
    # An age says more than a school year, and a later one more than an earlier.
    latest = max(kept, other, key=lambda each: (each.recorded_age is not None, each.recorded_on))
    kept.recorded_age, kept.recorded_on = latest.recorded_age, latest.recorded_on
    kept.recorded_grade, kept.name = latest.recorded_grade, name
    kept.language = kept.language or other.language
    kept.family_language = kept.family_language or other.family_language
    kept.save()
    other.classes.clear()
    keep_animal_distinct(child=kept)

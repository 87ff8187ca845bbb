"""Undoing an import. Whatever has been played or edited since is kept."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from school import audit
from school.access import restorable_students, visible_students
from school.archive import archive_people, reopen_class, restore_people
from school.models import (
    Action,
    ImportRecord,
    Role,
    RosterId,
    RosterImport,
    School,
    SchoolClass,
    User,
)
from school.people import RefusedError, lock_school
from school.rosters import statements
from school.rosters.applying import BATCH, DETAILS, PLACE, discard_staging
from school.rosters.history import KEPT_FOR, Change, decoded
from school.rosters.known import MEMBERSHIPS

STUDENTS, TEACHERS, FORMER = MEMBERSHIPS


def visible_imports(user: User) -> QuerySet[ImportRecord]:
    """A teacher's own, or the school's."""
    records = user.school.import_records.filter(at__gt=timezone.now() - KEPT_FOR)
    return records if user.is_administrator else records.filter(by=user)


def forget_old_imports() -> None:
    for record in ImportRecord.objects.filter(at__lt=timezone.now() - KEPT_FOR):
        record.delete()


@dataclass(frozen=True)
class Undoing:
    """What undoing one import would do now."""

    record: ImportRecord
    by: User

    def _made(self, field: str) -> Any:
        return self.record.changes.filter(is_new=True).exclude(Q((field, None))).values(field)

    def kept_people(self) -> QuerySet[User]:
        """New people who now have something to lose."""
        made = User.objects.filter(pk__in=self._made("person"))
        in_use = made.exclude(role=Role.STUDENT).filter(last_login__isnull=False).values("pk")
        has_history = Q(pk__in=in_use)
        for relation in ("seats", "rounds", "merged_accounts"):
            has_history |= Q(pk__in=made.filter(**{f"{relation}__isnull": False}).values("pk"))
        return made.filter(has_history | Q(role=Role.ADMINISTRATOR))

    def removed_people(self) -> QuerySet[User]:
        made = User.objects.filter(pk__in=self._made("person"))
        return made.exclude(pk__in=self.kept_people().values("pk"))

    def changed_people(self) -> QuerySet[User]:
        return User.objects.filter(pk__in=self.record.changes.filter(is_new=False).values("person"))

    def new_classes(self) -> QuerySet[SchoolClass]:
        return SchoolClass.objects.filter(pk__in=self._made("school_class"))

    def obstacle(self) -> str:
        record = self.record
        if record.undone_at:
            return _("This import has been undone.")
        later = record.school.import_records.filter(pk__gt=record.pk, undone_at=None)
        overlapping = Q(changes__person__in=record.changes.values("person"))
        overlapping |= Q(changes__school_class__in=record.changes.values("school_class"))
        if later.filter(overlapping).exists():
            return _("A later import changed some of the same children. Undo that one first.")
        if not self.by.is_administrator and self._reaches_others_children():
            return _("Some of these children are no longer yours. Ask an administrator.")
        return ""

    def _reaches_others_children(self) -> bool:
        """Also by restoring a child to a colleague's class, or a class whose children moved on."""
        changes = self.record.changes
        classes = SchoolClass.objects.filter(pk__in=changes.values("school_class"))
        in_closed = FORMER.objects.filter(schoolclass__in=classes.exclude(archived_on=None))
        touched = Q(pk__in=changes.values("person")) | Q(pk__in=in_closed.values("user"))
        live = self.record.school.classes.filter(archived_on=None)
        placed = User.objects.filter(touched, is_active=True).exclude(classes=None)
        archived = self.changed_people().filter(is_active=False, former_classes__in=live)
        return (
            placed.exclude(pk__in=visible_students(self.by)).exists()
            or archived.exclude(pk__in=restorable_students(self.by)).exists()
        )


def undo_import(*, record: ImportRecord, by: User) -> list[User]:
    """Returns the new people who are kept. Raises RefusedError."""
    with transaction.atomic():
        lock_school(record.school_id)
        record.refresh_from_db()
        undoing = Undoing(record, by)
        if obstacle := undoing.obstacle():
            raise RefusedError(obstacle)
        kept = list(undoing.kept_people())
        _put_back(record)
        job, counts = _take_out(undoing)
        record.changes.all().delete()
        record.undone_at = timezone.now()
        record.save(update_fields=["undone_at"])
        audit.record(school=record.school, action=Action.UNDO, by=by, counts=counts)
    # Otherwise the sweep does it, a batch at a time.
    if sum(counts.values()) <= BATCH:
        discard_staging(job=job)
    return kept


def _put_back(record: ImportRecord) -> None:
    rows = record.changes.filter(is_new=False)
    classes = SchoolClass.objects.filter(pk__in=rows.values("school_class")).in_bulk()
    people = User.objects.filter(pk__in=rows.values("person")).in_bulk()
    of_people, of_classes = {}, {}
    for person_id, class_id, text in rows.values_list("person", "school_class", "data"):
        if person_id:
            of_people[people[person_id]] = decoded(text)
        else:
            of_classes[classes[class_id]] = decoded(text)
    for school_class, change in of_classes.items():
        _unedit(school_class, change)
        school_class.save(update_fields=["name", "grade"])
        if change.was_archived:
            reopen_class(school_class=school_class, members=school_class.former_members.all())
    restore_people(people=[each for each, change in of_people.items() if change.was_archived])
    edited = [person for person, change in of_people.items() if _unedit(person, change)]
    statements.update(User, DETAILS, edited).run()
    _move_back(record.school, of_people)
    for person, change in of_people.items():
        if change.archived_on:
            archive_people(people=[person])
    ids = [key for change in (*of_people.values(), *of_classes.values()) for key in change.ids]
    statements.delete(RosterId, ("school_id", "key"), [(record.school_id, k) for k in ids]).run()


def _unedit(stored: User | SchoolClass, change: Change) -> bool:
    """Says whether anything changed. The three `recorded_` fields go back only together."""
    since = {
        name.partition("_")[0]
        for name, value in change.new.items()
        if msgspec.to_builtins(getattr(stored, name)) != value
    }
    names = [name for name in change.old if name.partition("_")[0] not in since]
    for name in names:
        setattr(stored, name, change.old[name])
    return bool(names)


def _move_back(school: School, changes: dict[User, Change]) -> None:
    live = set(school.classes.filter(archived_on=None).values_list("pk", flat=True))
    active = set(school.people.filter(is_active=True).values_list("pk", flat=True))
    for table in MEMBERSHIPS:
        own = {each: c for each, c in changes.items() if _table_of(each, active) is table}
        there = set(table.objects.filter(schoolclass__school=school).values_list(*PLACE))
        # Whoever has been moved by hand since stays where they are.
        moves = {p: c for p, c in own.items() if all((p.pk, at) in there for at in c.joined)}
        # Nobody is left with no class because their old one has been archived.
        moves = {p: c for p, c in moves.items() if not c.left or live.intersection(c.left)}
        joined = [(each.pk, at) for each, change in moves.items() for at in change.joined]
        left = [(each.pk, at) for each, change in moves.items() for at in live & {*change.left}]
        statements.delete(table, PLACE, joined).run()
        statements.insert(table, PLACE, left, once=True).run()


def _table_of(person: User, active: Collection[int]) -> type:
    return FORMER if person.pk not in active else STUDENTS if person.is_student else TEACHERS


def _take_out(undoing: Undoing) -> tuple[RosterImport, dict[str, int]]:
    """Into a scratch school, as deleting thousands at once would keep children's moves waiting."""
    school, scratch = undoing.record.school, School.objects.create(name="")
    job = RosterImport.objects.create(
        school=school, state=RosterImport.State.FAILED, staging=scratch
    )
    people = undoing.removed_people().update(school=scratch, is_active=False)
    for table in MEMBERSHIPS:
        table.objects.filter(user__school=scratch).delete()
    RosterId.objects.filter(person__school=scratch).delete()
    empty = undoing.new_classes().filter(students=None).exclude(former_members__role=Role.STUDENT)
    classes = SchoolClass.objects.filter(pk__in=empty.values("pk")).update(school=scratch)
    RosterId.objects.filter(school_class__school=scratch).delete()
    TEACHERS.objects.filter(schoolclass__school=scratch).delete()
    return job, {"people": people, "classes": classes}

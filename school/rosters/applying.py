"""Applies a plan whole or not at all, without keeping children's moves waiting.

New people and classes are written, a batch at a time, into a scratch school that nobody can see.
One short transaction then moves them into the real school and makes the other changes.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import IntegrityError, transaction
from django.db.models import Model
from django.utils import timezone

from school import audit
from school.archive import archive_people, close_class, restore_people
from school.models import (
    Action,
    ImportedChange,
    ImportRecord,
    RosterId,
    RosterImport,
    School,
    SchoolClass,
    User,
)
from school.people import keep_animal_distinct, lock_school, new_child, new_staff
from school.rosters import statements
from school.rosters.animals import Animals
from school.rosters.history import changes_in
from school.rosters.known import MEMBERSHIPS, key_of
from school.rosters.planning import stored_age, stored_grade
from school.rosters.plans import ImportPlan, school_version
from school.rosters.reading.roster import Class, Person
from school.rosters.statements import Statement
from school.usernames import Usernames

T = TypeVar("T")
ImportState = RosterImport.State
STUDENTS, TEACHERS, FORMER = MEMBERSHIPS

BATCH = 500
# A waiting SQLite writer looks again every tenth of a second, so it is given a gap that long.
WORK_SECONDS = 0.4
GAP_SECONDS = 0.11

PLACE = ("user_id", "schoolclass_id")
_ID = ("school_id", "key", "person_id", "school_class_id")
_CHANGE = ("record_id", "person_id", "school_class_id", "is_new", "data")
DETAILS = ("name", "animal", "recorded_age", "recorded_grade", "recorded_on")


class ImportConflictError(Exception):
    """The school changed while the import ran, so nothing was imported."""


def apply_plan(*, plan: ImportPlan, job: RosterImport) -> None:
    """`job` must be running, and is done when this returns."""
    with transaction.atomic():
        job.staging = School.objects.create(name="")
        _touch(job, staging=job.staging)
    try:
        _Importer(plan, job, job.staging).run()
    except IntegrityError as error:
        raise ImportConflictError from error
    finally:
        discard_staging(job=job)


def discard_staging(*, job: RosterImport) -> None:
    if job.staging_id is None:
        return
    throttle = _WriteThrottle()
    for model in (User, SchoolClass):
        staged = model.objects.filter(school_id=job.staging_id).order_by()
        while batch := list(staged.values_list("pk", flat=True)[:BATCH]):
            with throttle.batch():
                staged.filter(pk__in=batch).delete()
    School.objects.filter(pk=job.staging_id).delete()
    job.staging = None


def _touch(job: RosterImport, **fields: Any) -> None:
    running = RosterImport.objects.filter(pk=job.pk, state=ImportState.RUNNING)
    if not running.update(touched_at=timezone.now(), **fields):
        raise ImportConflictError


class _WriteThrottle:
    def __init__(self) -> None:
        self._since = time.monotonic()

    @contextmanager
    def batch(self) -> Iterator[None]:
        """A transaction, which first lets other writers in if they may have been waiting."""
        if time.monotonic() - self._since > WORK_SECONDS:
            time.sleep(GAP_SECONDS)
            self._since = time.monotonic()
        with transaction.atomic():
            yield


class _Importer:
    def __init__(self, plan: ImportPlan, job: RosterImport, staging: School) -> None:
        self.plan, self.job, self.staging = plan, job, staging
        self.classes, self.people = dict(plan.classes), dict(plan.people)
        self.throttle, self.usernames, self.animals = _WriteThrottle(), Usernames(), Animals()
        self.emails = {email.lower() for email in _emails_in_use()}

    def run(self) -> None:
        plan = self.plan
        for classes in _batches(plan.new_classes):
            self._stage_classes(classes)
        self._keep_animals_distinct()
        new_people = plan.new_people
        for number, people in enumerate(_batches(new_people)):
            self._stage_people(people, percent=10 + 85 * number * BATCH // len(new_people))
        staged = [row for row in plan.new_ids if not self._was_there(row)]
        for rows in _batches(staged, 10 * BATCH):
            self._stage([self._ids(rows, self.staging)])
        self._stage_record()
        self._switch(self._other_changes(new_people))

    def _stage_record(self) -> None:
        job = self.job
        record = ImportRecord.objects.create(
            school=self.staging, by=job.by, job_id=job.pk, counts=self.plan.changes()
        )
        rows = [
            (record.pk, person, school_class, not change, change.encoded() if change else "")
            for person, school_class, change in changes_in(self.plan, self.people, self.classes)
        ]
        for batch in _batches(rows, 10 * BATCH):
            self._stage([statements.insert(ImportedChange, _CHANGE, batch)])

    def _was_there(self, row: Person | Class) -> bool:
        return row in self.plan.people or row in self.plan.classes

    def _stage(self, writes: Sequence[Statement]) -> None:
        with self.throttle.batch():
            _touch(self.job)
            for write in writes:
                write.run()

    def _stage_classes(self, rows: Sequence[Class]) -> None:
        made = [SchoolClass(school=self.staging, name=r.name, grade=stored_grade(r)) for r in rows]
        with self.throttle.batch():
            _touch(self.job)
            SchoolClass.objects.bulk_create(made)
        self.classes.update(zip(rows, made, strict=True))

    def _stage_people(self, rows: Sequence[Person], *, percent: int) -> None:
        made = [self._new_person(row) for row in rows]
        with self.throttle.batch():
            _touch(self.job, percent=percent)
            User.objects.bulk_create(made)
        self.people.update(zip(rows, made, strict=True))
        # A place in a class that is there already would show, so it waits for the switch.
        self._stage(self._places(rows, lambda each: not self._was_there(each)))

    def _new_person(self, row: Person) -> User:
        if row.is_teacher:
            username = self.usernames.for_staff(row.name, wish=row.username)
            person = new_staff(
                school=self.staging, name=row.name, username=username, email=self._email(row)
            )
        else:
            classes = [self.classes[each].pk for each in row.classes]
            # A username that is an email address is more than we keep of a child.
            wish = "" if "@" in row.username else row.username
            person = new_child(
                school=self.staging,
                name=row.name,
                username=self.usernames.for_child(row.name, wish=wish),
                animal=self.animals.choose(row.name, classes),
                age=stored_age(row),
                grade=stored_grade(row),
            )
            self.animals.add(person.name, person.animal, classes)
        if row.is_teacher and not row.is_enabled:
            person.is_active, person.archived_on = False, timezone.localdate()
        return person

    def _email(self, row: Person) -> str:
        """An address signs its owner in through OpenID Connect, so nobody shares one."""
        try:
            validate_email(row.email)
        except ValidationError:
            return ""
        if row.email.lower() in self.emails or len(row.email) > 254:
            return ""
        self.emails.add(row.email.lower())
        return row.email

    def _keep_animals_distinct(self) -> None:
        plan = self.plan
        left = {plan.people[row].pk: {each.pk for each in at} for row, at in plan.leaving.items()}
        moving = {plan.people[row].pk: row for row in plan.joining}
        children = [each for each in plan.known.people.values() if each.is_student]
        for child in sorted(children, key=lambda child: child.pk in moving):
            classes = [*plan.known.classes_of[child.pk] - left.get(child.pk, set())]
            if row := moving.get(child.pk):
                classes += [self.classes[each].pk for each in plan.joining[row]]
                plan.edit(row, animal=self.animals.choose(child.name, classes, own=child.animal))
            self.animals.add(child.name, child.animal, classes)

    def _places(self, rows: Sequence[Person], wanted: Callable[[Class], bool]) -> list[Statement]:
        places: dict[type[Model], list[tuple[int, int]]] = {each: [] for each in MEMBERSHIPS}
        for row in rows:
            person = self.people[row]
            places[_membership(person)] += [
                (person.pk, self.classes[each].pk)
                for each in self.plan.joining.get(row, row.classes)
                if wanted(each)
            ]
        return [statements.insert(model, PLACE, at, once=True) for model, at in places.items()]

    def _ids(self, rows: Sequence[Person | Class], school: School) -> Statement:
        ids = [
            (school.pk, key_of(row), self.people[row].pk, None)
            if isinstance(row, Person)
            else (school.pk, key_of(row), None, self.classes[row].pk)
            for row in rows
        ]
        return statements.insert(RosterId, _ID, ids)

    def _other_changes(self, new_people: list[Person]) -> list[Statement]:
        plan, job = self.plan, self.job
        left: dict[type[Model], list[tuple[int, int]]] = {STUDENTS: [], TEACHERS: []}
        for row, classes in plan.leaving.items():
            person = plan.people[row]
            left[_membership(person)] += [(person.pk, each.pk) for each in classes]
        # A teacher's new classes are their own.
        owners = [job.by.pk] if job.by and not job.by.is_administrator else []
        owned = [(pk, self.classes[row].pk) for pk in owners for row in plan.new_classes]
        renamed = [plan.classes[row] for row in plan.edited if isinstance(row, Class)]
        edited = [plan.people[row] for row in plan.edited if isinstance(row, Person)]
        return [
            self._ids([row for row in plan.new_ids if self._was_there(row)], job.school),
            statements.update(User, DETAILS, sorted(edited, key=lambda each: each.pk)),
            statements.update(SchoolClass, ("name", "grade"), renamed),
            *(statements.delete(model, PLACE, places) for model, places in left.items()),
            *self._places(new_people, self._was_there),
            *self._places(list(plan.joining), lambda each: True),
            statements.insert(TEACHERS, PLACE, owned),
        ]

    def _joined_since_plan(self) -> set[int]:
        """Children who joined a listed class after the plan, whose animals it may have reused."""
        known, listed = self.plan.known.classes_of, {each.pk for each in self.plan.classes.values()}
        places = STUDENTS.objects.filter(schoolclass__school=self.job.school).values_list(*PLACE)
        return {pk for pk, at in places if at in listed and at not in known.get(pk, ())}

    def _switch(self, writes: Sequence[Statement]) -> None:
        plan, school, changes = self.plan, self.job.school, self.plan.changes()
        with self.throttle.batch():
            lock_school(school.pk)
            if school_version(school) != plan.stamp:
                raise ImportConflictError
            joined_since = self._joined_since_plan()
            _touch(self.job, state=ImportState.DONE, percent=100, changes=changes)
            school.roster_ids.filter(school_class__archived_on__isnull=False).delete()
            for model in (User, SchoolClass, RosterId, ImportRecord):
                model.objects.filter(school=self.staging).update(school=school)
            for write in writes:
                write.run()
            for child in User.objects.in_bulk(joined_since).values():
                keep_animal_distinct(child=child)
            archive_people(people=[plan.people[row] for row in plan.archiving])
            restore_people(people=[plan.people[row] for row in plan.restoring])
            for school_class in plan.closing:
                close_class(school_class=school_class)
            audit.record(
                school=school, action=Action.IMPORT, by=self.job.by, kind="lists", counts=changes
            )


def _emails_in_use() -> list[str]:
    return list(User.objects.exclude(email="").values_list("email", flat=True))


def _membership(person: User) -> type[Model]:
    if not person.is_active:
        return FORMER
    return STUDENTS if person.is_student else TEACHERS


def _batches(rows: Sequence[T], size: int = BATCH) -> Iterator[Sequence[T]]:
    return (rows[start : start + size] for start in range(0, len(rows), size))

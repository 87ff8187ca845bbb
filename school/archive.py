"""Archiving and restoring. Nothing is deleted here: the date starts the retention period."""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from school import audit
from school.access import visible_students
from school.classes import free_name
from school.models import Action, ApiToken, PasswordLink, Role, SchoolClass, User
from school.people import check_not_last_administrator, keep_animal_distinct, lock_school


@transaction.atomic
def archive_person(*, person: User, by: User | None) -> None:
    """They can no longer sign in, and they leave their classes."""
    if not person.is_active:
        return
    if person.is_administrator:
        check_not_last_administrator(person)
    archive_people(people=[person])
    person.refresh_from_db()
    audit.record(school=person.school, action=Action.ARCHIVE, by=by, person=person)


@transaction.atomic
def archive_people(*, people: Collection[User]) -> None:
    """Archive many at once, for a caller that writes its own audit entry."""
    former = SchoolClass.former_members.through
    for members in (SchoolClass.students.through, SchoolClass.teachers.through):
        places = members.objects.filter(user__in=people)
        former.objects.bulk_create(
            [former(**place) for place in places.values("schoolclass_id", "user_id")],
            ignore_conflicts=True,
        )
        places.delete()
    ApiToken.objects.filter(user__in=people).delete()
    PasswordLink.objects.filter(user__in=people).delete()
    User.objects.filter(pk__in=[person.pk for person in people], is_active=True).update(
        is_active=False, archived_on=timezone.localdate()
    )


@transaction.atomic
def restore_person(*, person: User, by: User | None) -> None:
    if person.is_active:
        return
    lock_school(person.school_id)
    restore_people(people=[person])
    audit.record(school=person.school, action=Action.RESTORE, by=by, person=person)


def restore_people(*, people: Iterable[User]) -> None:
    """They return to their classes that are still open. The caller holds `lock_school`."""
    for person in people:
        if person.is_active:
            continue
        person.is_active, person.archived_on = True, None
        User.objects.filter(pk=person.pk).update(is_active=True, archived_on=None)
        for school_class in person.former_classes.filter(archived_on=None):
            _rejoin(person, school_class)
        if person.is_student:
            # Or else, by restoring an old class, its teacher would regain a child who has moved on.
            person.former_classes.clear()


@transaction.atomic
def archive_class(*, school_class: SchoolClass, by: User | None) -> None:
    """Children who have no other class are archived with it."""
    if school_class.archived_on:
        return
    children = list(school_class.students.values_list("pk", flat=True))
    close_class(school_class=school_class)
    archive_people(people=list(User.objects.filter(pk__in=children, classes=None)))
    audit.record(
        school=school_class.school, action=Action.ARCHIVE, by=by, school_class=school_class
    )


def close_class(*, school_class: SchoolClass) -> None:
    """Archive the class alone, for a caller that writes its own audit entry."""
    school_class.former_members.add(*school_class.students.all())
    school_class.students.clear()
    school_class.archived_on = timezone.localdate()
    school_class.save(update_fields=["archived_on"])


@transaction.atomic
def restore_class(*, school_class: SchoolClass, by: User | None) -> int:
    """The children who were archived with it come back. Returns how many others stay away.

    A child who is now in a colleague's class returns only if an administrator restores it.
    """
    lock_school(school_class.school_id)
    school_class.refresh_from_db()
    if not school_class.archived_on:
        return 0
    members = school_class.former_members.all()
    current = members.filter(role=Role.STUDENT, is_active=True)
    away = list(current.exclude(pk__in=visible_students(by))) if by else []
    # For good, or else they would join it if they were ever archived and restored.
    school_class.former_members.remove(*away)
    # Whoever was archived out of a class that is still open was not archived with this one.
    open_classes = school_class.school.classes.filter(archived_on=None)
    members.filter(role=Role.STUDENT, archived_on=school_class.archived_on).exclude(
        former_classes__in=open_classes
    ).update(is_active=True, archived_on=None)
    reopen_class(school_class=school_class, members=members)
    audit.record(
        school=school_class.school, action=Action.RESTORE, by=by, school_class=school_class
    )
    return len(away)


def reopen_class(*, school_class: SchoolClass, members: QuerySet[User]) -> None:
    """With a number after its name, if another class has taken that. The caller holds the lock."""
    if school_class.archived_on:
        school_class.name = free_name(school_class.school, school_class.name)
        school_class.archived_on = None
        school_class.save(update_fields=["name", "archived_on"])
        for person in members.filter(is_active=True):
            _rejoin(person, school_class)


def _rejoin(person: User, school_class: SchoolClass) -> None:
    school_class.former_members.remove(person)
    if person.is_student:
        school_class.students.add(person)
        keep_animal_distinct(child=person)
    else:
        school_class.teachers.add(person)

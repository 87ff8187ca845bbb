"""Archiving and restoring. Nothing is deleted here: the date starts the retention period."""

from collections.abc import Collection

from django.db import transaction
from django.utils import timezone

from school import audit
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
    """They return to those of their classes that are still there."""
    if person.is_active:
        return
    lock_school(person.school_id)
    person.is_active, person.archived_on = True, None
    person.save(update_fields=["is_active", "archived_on"])
    for school_class in person.former_classes.filter(archived_on=None):
        _rejoin(person, school_class)
    if person.is_student:
        # Otherwise, by restoring an old class, its teacher would regain a child who has moved on.
        person.former_classes.clear()
    audit.record(school=person.school, action=Action.RESTORE, by=by, person=person)


@transaction.atomic
def archive_class(*, school_class: SchoolClass, by: User | None) -> None:
    """Children who have no other class are archived with it."""
    if school_class.archived_on:
        return
    children = list(school_class.students.all())
    school_class.former_members.add(*children)
    school_class.students.clear()
    archive_people(
        people=list(
            school_class.former_members.filter(
                pk__in=[child.pk for child in children], classes=None
            )
        )
    )
    school_class.archived_on = timezone.localdate()
    school_class.save(update_fields=["archived_on"])
    audit.record(
        school=school_class.school, action=Action.ARCHIVE, by=by, school_class=school_class
    )


@transaction.atomic
def restore_class(*, school_class: SchoolClass, by: User | None) -> None:
    """The children who were archived on the same day come back with it."""
    if not school_class.archived_on:
        return
    lock_school(school_class.school_id)
    members = school_class.former_members
    members.filter(role=Role.STUDENT, archived_on=school_class.archived_on).update(
        is_active=True, archived_on=None
    )
    school_class.archived_on = None
    school_class.save(update_fields=["archived_on"])
    for person in members.filter(is_active=True):
        _rejoin(person, school_class)
    audit.record(
        school=school_class.school, action=Action.RESTORE, by=by, school_class=school_class
    )


def _rejoin(person: User, school_class: SchoolClass) -> None:
    school_class.former_members.remove(person)
    if person.is_student:
        school_class.students.add(person)
        keep_animal_distinct(child=person)
    else:
        school_class.teachers.add(person)

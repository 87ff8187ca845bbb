"""Adding children and staff, moving children between classes, and changing roles."""

from collections.abc import Collection, Iterable

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from school import audit, codes
from school.access import classmates
from school.animals import free_animal
from school.models import Action, Role, School, SchoolClass, User
from school.picture_passwords import new_picture_password
from school.usernames import Usernames


class RefusedError(Exception):
    """A change that cannot be made. The message tells the person who asked why."""


def lock_school(school_id: int) -> None:
    """Until the transaction ends, so that animals and usernames are chosen one at a time.

    Take it before any other lock. SQLite needs none, as its writers already take turns.
    """
    School.objects.select_for_update(no_key=True).values("pk").get(pk=school_id)


def new_child(
    *, school: School, name: str, username: str, animal: str, age: int | None, grade: int | None
) -> User:
    """A child who is ready for `bulk_create`. Nothing is saved, read or hashed."""
    return User(
        school=school,
        role=Role.STUDENT,
        name=name,
        username=username,
        animal=animal,
        recorded_age=age,
        recorded_grade=grade,
        password=UNUSABLE_PASSWORD_PREFIX,
        picture_password=new_picture_password(),
        card_secret=codes.new_secret(),
    )


def new_staff(
    *, school: School, name: str, username: str, role: Role = Role.TEACHER, email: str = ""
) -> User:
    """An unsaved member of staff, who has no password until they follow a password link."""
    return User(
        school=school,
        role=role,
        name=name,
        username=username,
        email=email,
        password=UNUSABLE_PASSWORD_PREFIX,
    )


@transaction.atomic
def add_child(*, school_class: SchoolClass, name: str, age: int | None = None) -> User:
    """Without an age, the child takes the class's school year."""
    if age is None and school_class.grade is None:
        raise RefusedError(_("Give the child’s age, as this class has no school year."))
    lock_school(school_class.school_id)
    child = new_child(
        school=school_class.school,
        name=name,
        username=Usernames().for_child(name),
        animal=free_animal(name, school_class.students.values_list("name", "animal")),
        age=age,
        grade=school_class.grade,
    )
    child.save()
    school_class.students.add(child)
    return child


@transaction.atomic
def add_staff(
    *,
    school: School,
    name: str,
    by: User | None,
    role: Role = Role.TEACHER,
    email: str = "",
    classes: Iterable[SchoolClass] = (),
    language: str = "",
) -> User:
    lock_school(school.pk)
    username = Usernames().for_staff(name)
    person = new_staff(school=school, name=name, username=username, role=role, email=email)
    person.language = language
    person.save()
    person.classes_taught.set(classes)
    audit.record(school=school, action=Action.ROLE, by=by, person=person, kind=role)
    return person


@transaction.atomic
def edit_child(
    *,
    child: User,
    name: str,
    age: int,
    animal: str,
    classes: Collection[SchoolClass],
    language: str = "",
    family_language: str = "",
) -> None:
    """The child ends up in exactly these classes. Their history is their own, and goes along."""
    lock_school(child.school_id)
    child.name, child.animal = name, animal
    child.language, child.family_language = language, family_language
    # An age left as it was keeps its day, so that it goes up no later than it would have.
    if age != child.age:
        child.recorded_age, child.recorded_on = age, timezone.localdate()
    child.save(
        update_fields=[
            "name",
            "animal",
            "language",
            "family_language",
            "recorded_age",
            "recorded_on",
        ]
    )
    joined = set(classes) - set(child.classes.all())
    child.classes.set(classes)
    if joined:
        keep_animal_distinct(child=child)


def keep_animal_distinct(*, child: User) -> None:
    """Give a child who has joined a class another animal, if theirs is taken and one is better.

    The caller holds `lock_school`.
    """
    others = classmates(child).values_list("name", "animal")
    best = free_animal(child.name, others, own=child.animal)
    if best != child.animal:
        child.animal = best
        child.save(update_fields=["animal"])


@transaction.atomic
def edit_staff(
    *,
    person: User,
    name: str,
    email: str,
    role: Role,
    classes: Iterable[SchoolClass],
    by: User,
    language: str = "",
) -> None:
    """`classes` are their live ones. They keep their archived classes."""
    change_role(person=person, role=role, by=by)
    person.name, person.email, person.language = name, email, language
    person.save(update_fields=["name", "email", "language"])
    person.classes_taught.set([*classes, *person.classes_taught.exclude(archived_on=None)])


@transaction.atomic
def change_role(*, person: User, role: Role, by: User) -> None:
    if person.is_student or role == Role.STUDENT:
        raise RefusedError(_("A child cannot become staff, nor staff a child."))
    if person.role == role:
        return
    check_not_last_administrator(person)
    person.role = role
    person.save(update_fields=["role"])
    audit.record(school=person.school, action=Action.ROLE, by=by, person=person, kind=role)


def check_not_last_administrator(person: User) -> None:
    # The lock keeps two administrators from stepping each other down at the same moment.
    administrators = person.school.people.filter(role=Role.ADMINISTRATOR, is_active=True)
    if list(administrators.select_for_update()) == [person]:
        raise RefusedError(_("A school needs an administrator. Make someone else one first."))

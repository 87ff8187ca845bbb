"""Adding and changing classes."""

from collections.abc import Iterable
from itertools import chain, count

from django.db import transaction
from django.utils import timezone

from school import codes
from school.models import School, SchoolClass, User


def taken_names(school: School) -> set[str]:
    """Of its open classes, with case folded. Lists find a class by name, so no two share one."""
    names = school.classes.filter(archived_on=None).values_list("name", flat=True)
    return {name.casefold() for name in names}


def free_name(school: School, name: str) -> str:
    taken = taken_names(school)
    names = chain([name], (f"{name[:140]} ({number})" for number in count(2)))
    return next(each for each in names if each.casefold() not in taken)


@transaction.atomic
def add_class(
    *, school: School, name: str, grade: int | None, teachers: Iterable[User], language: str = ""
) -> SchoolClass:
    school_class = SchoolClass.objects.create(
        school=school, name=name, grade=grade, language=language
    )
    school_class.teachers.set(teachers)
    return school_class


@transaction.atomic
def edit_class(
    *,
    school_class: SchoolClass,
    name: str,
    grade: int | None,
    teachers: Iterable[User],
    language: str = "",
) -> None:
    """Children whose age comes only from the class's school year follow a change of it."""
    if grade is not None and grade != school_class.grade:
        school_class.students.filter(recorded_age=None, recorded_grade=school_class.grade).update(
            recorded_grade=grade, recorded_on=timezone.localdate()
        )
    school_class.name, school_class.grade, school_class.language = name, grade, language
    school_class.save(update_fields=["name", "grade", "language"])
    school_class.teachers.set(teachers)


def change_code(*, school_class: SchoolClass) -> None:
    """The old code and link stop working at once. Children who are playing carry on."""
    school_class.code = codes.new_code()
    school_class.save(update_fields=["code"])

"""Remembers who was taken off a class by hand, so that an import does not put them back unasked.

Imports and archiving write the table of teachers directly, and so send no signal.
"""

from typing import Any

from django.db.models.signals import m2m_changed
from django.dispatch import receiver

from school.models import SchoolClass, User


@receiver(m2m_changed, sender=SchoolClass.teachers.through)
def _teachers_changed(
    instance: SchoolClass | User, action: str, pk_set: set[int] | None, **signal: Any
) -> None:
    is_class = isinstance(instance, SchoolClass)
    removed: Any = getattr(instance, "removed_teachers" if is_class else "classes_taken_off")
    if action == "post_add":
        removed.remove(*pk_set or ())
    elif action == "post_remove":
        removed.add(*pk_set or ())
    elif action == "pre_clear":
        removed.add(*getattr(instance, "teachers" if is_class else "classes_taught").all())

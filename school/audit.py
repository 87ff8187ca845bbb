"""The log of who imported, exported or erased what, and who was given which role."""

from collections.abc import Mapping

from django.core.validators import validate_slug

from school.models import Action, AuditEntry, School, SchoolClass, User


def record(
    *,
    school: School,
    action: Action,
    by: User | None,
    person: User | None = None,
    school_class: SchoolClass | None = None,
    kind: str = "",
    counts: Mapping[str, int] | None = None,
) -> AuditEntry:
    """Add an entry. `by` is None for a command or a scheduled job.

    `kind` is a fixed key such as "answers-csv". It is never a file's name or other text of a
    user's, which could name a child who is later erased.
    """
    if kind:
        validate_slug(kind)
    return AuditEntry.objects.create(
        school=school,
        action=action,
        by=by,
        person=person,
        school_class=school_class,
        kind=kind,
        counts={name: int(number) for name, number in (counts or {}).items()},
    )

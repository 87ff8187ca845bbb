"""What an import did to each person and class, kept for a while so that it can be undone."""

from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from typing import Any

import msgspec

from school.models import SchoolClass, User
from school.rosters.known import key_of
from school.rosters.plans import ImportPlan
from school.rosters.reading.roster import Class, Person

KEPT_FOR = timedelta(days=30)


class Change(msgspec.Struct, omit_defaults=True):
    """Stored as JSON, so its fields keep their names."""

    # The edited fields, before and after.
    old: dict[str, Any] = {}
    new: dict[str, Any] = {}
    # Classes, by primary key.
    joined: list[int] = []
    left: list[int] = []
    ids: list[str] = []
    was_archived: bool = False
    # If the import restored them, the day on which they had been archived.
    archived_on: date | None = None

    def encoded(self) -> str:
        return msgspec.json.encode(self).decode()


def decoded(text: str) -> Change:
    return msgspec.json.decode(text, type=Change)


def changes_in(
    plan: ImportPlan, people: Mapping[Person, User], classes: Mapping[Class, SchoolClass]
) -> Iterator[tuple[int | None, int | None, Change | None]]:
    """A person's or a class's primary key, with its change, or None if it is new."""
    with_id, changed = set(plan.new_ids), plan.changed

    def change_to(row: Person | Class, stored: object) -> Change:
        old = plan.edited.get(row, {})
        new = {name: getattr(stored, name) for name in old}
        return Change(old=old, new=new, ids=[key_of(row)] if row in with_id else [])

    for row, person in people.items():
        if row not in plan.people:
            yield person.pk, None, None
        elif row in changed or row in with_id:
            change = change_to(row, person)
            change.joined = [classes[each].pk for each in plan.joining.get(row, ())]
            change.left = [each.pk for each in plan.leaving.get(row, ())]
            change.was_archived = row in plan.archiving
            change.archived_on = person.archived_on if row in plan.restoring else None
            yield person.pk, None, change
    for listed, school_class in classes.items():
        if listed not in plan.classes:
            yield None, school_class.pk, None
        elif listed in changed or listed in with_id:
            yield None, school_class.pk, change_to(listed, school_class)
    for school_class in plan.closing:
        yield None, school_class.pk, Change(was_archived=True)

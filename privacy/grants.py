"""Noticing revocations, by comparing what gives access now with what did when last looked at.

So no service has to report what it took away, and bulk changes are seen like any other.
"""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Any, NamedTuple

from django.contrib.auth.hashers import is_password_usable
from django.db import DEFAULT_DB_ALIAS

from privacy import ledger
from privacy.models import Grant
from school import codes
from school.models import Role, School, SchoolClass, User

BATCH_ROWS = 500


class GrantKind(StrEnum):
    """The values are part of stored digests. The first four are also a person's fields."""

    CARD = "card_secret"
    PICTURES = "picture_password"
    PASSWORD = "password"
    EMAIL = "email"
    TOKEN = "token"
    LINK = "link"
    TEACHING = "teaching"
    ADMINISTRATOR = "administrator"
    ACCOUNT = "account"
    CLASS_CODE = "class-code"
    OPEN_CLASS = "open-class"


FIELD_KINDS = (GrantKind.CARD, GrantKind.PICTURES, GrantKind.PASSWORD, GrantKind.EMAIL)
RELATED_KINDS = {
    GrantKind.TOKEN: "api_tokens__digest",
    GrantKind.LINK: "password_link__digest",
    GrantKind.TEACHING: "classes_taught",
}


class Access(NamedTuple):
    """A grant as the school's tables hold it. `pk` is a person's, or with no `uid` a class's."""

    kind: GrantKind
    school_id: int
    pk: int
    uid: str
    value: str

    @property
    def digest(self) -> str:
        return codes.digest(f"{self.kind} {self.uid} {self.value}")[:32]

    def as_grant(self, version: int) -> Grant:
        person_id = self.pk if self.uid else None
        return Grant(
            self.digest, version, is_held=True, school_id=self.school_id, person_id=person_id
        )


def is_revoked(version: int) -> bool:
    return version % 2 == 1


def current_access(using: str = DEFAULT_DB_ALIAS) -> dict[str, Access]:
    """By digest. It reads only columns that 0.1.0 had, as the database may not be upgraded."""
    return {each.digest: each for each in (*_of_people(using), *_of_classes(using))}


def record_all_grants() -> None:
    """Before each backup, so that whatever it holds is missed once it is taken away."""
    for school_id in School.objects.filter(staged_by=None).values_list("pk", flat=True):
        _record(_changes(school_id))
    # What the site's other machines have recorded.
    ledger.write_versions(recorded_versions())


def record_revocations(*, school_id: int, person_id: int | None = None) -> None:
    """For a school or one of its people. New grants are in no backup yet, so they can wait."""
    _record([grant for grant in _changes(school_id, person_id) if grant.version])


def _record(changes: list[Grant]) -> None:
    """In short transactions and with no lock: the next look corrects whatever a race leaves."""
    if versions := {grant.digest: grant.version for grant in changes if grant.version}:
        ledger.write_versions(versions)
    for start in range(0, len(changes), BATCH_ROWS):
        save_grants(changes[start : start + BATCH_ROWS])


def recorded_versions(using: str = DEFAULT_DB_ALIAS) -> dict[str, int]:
    return dict(Grant.objects.using(using).filter(version__gt=0).values_list("digest", "version"))


def save_grants(grants: Iterable[Grant], using: str = DEFAULT_DB_ALIAS) -> None:
    Grant.objects.using(using).bulk_create(
        grants,
        batch_size=BATCH_ROWS,
        update_conflicts=True,
        update_fields=["version", "is_held", "school", "person"],
        unique_fields=["digest"],
    )


def _changes(school_id: int, person_id: int | None = None) -> list[Grant]:
    rows = Grant.objects.filter(is_held=True, school_id=school_id)
    if person_id:
        rows, found = rows.filter(person_id=person_id), [*_of_people(pk=person_id)]
    else:
        found = [*_of_people(school_id=school_id), *_of_classes(school_id=school_id)]
    now, before = {each.digest: each for each in found}, {row.digest: row for row in rows}
    changes = [before[digest] for digest in before.keys() - now.keys()]
    for grant in changes:
        grant.is_held = False
        grant.version += not is_revoked(grant.version)
    if given := now.keys() - before.keys():
        versions = recorded_versions()
        for digest in given:
            version = versions.get(digest, 0)
            changes.append(now[digest].as_grant(version + is_revoked(version)))
    return changes


def _of_people(using: str = DEFAULT_DB_ALIAS, **which: Any) -> Iterator[Access]:
    people = User.objects.using(using).filter(**which).order_by()
    who = ("school_id", "pk", "uid")
    for school, pk, uid, is_active, role, *values in people.values_list(
        *who, "is_active", "role", *map(str, FIELD_KINDS)
    ):
        for kind, value in zip(FIELD_KINDS, values, strict=True):
            if value and (kind != GrantKind.PASSWORD or is_password_usable(value)):
                yield Access(kind, school, pk, str(uid), value)
        if is_active:
            yield Access(GrantKind.ACCOUNT, school, pk, str(uid), "")
        if role == Role.ADMINISTRATOR:
            yield Access(GrantKind.ADMINISTRATOR, school, pk, str(uid), "")
    for kind, field in RELATED_KINDS.items():
        for school, pk, uid, value in people.values_list(*who, field):
            if value is not None:
                yield Access(kind, school, pk, str(uid), str(value))


def _of_classes(using: str = DEFAULT_DB_ALIAS, **which: Any) -> Iterator[Access]:
    classes = SchoolClass.objects.using(using).filter(**which).order_by()
    for school, pk, code, archived_on in classes.values_list(
        "school_id", "pk", "code", "archived_on"
    ):
        yield Access(GrantKind.CLASS_CODE, school, pk, "", code)
        if archived_on is None:
            yield Access(GrantKind.OPEN_CLASS, school, pk, "", code)

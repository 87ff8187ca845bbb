"""Carrying revocations over a restore, so that an old backup lets nobody back in.

`mark_revoked` works on the backup's copy before it replaces the database, and `enforce` afterwards.
A grant that is both held and revoked is waiting for `enforce`, so a crash between them is safe.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import DatabaseError, transaction
from django.db.models import F
from django.utils import timezone

from privacy import ledger
from privacy.grants import (
    FIELD_KINDS,
    Access,
    GrantKind,
    current_access,
    is_revoked,
    recorded_versions,
    save_grants,
)
from privacy.models import Grant
from school import codes
from school.archive import archive_people
from school.models import ApiToken, AuditEntry, PasswordLink, Role, SchoolClass, User
from school.picture_passwords import new_picture_password


@dataclass
class Replaced:
    """What could be read of the database that a restore replaces."""

    access: dict[str, Access] = field(default_factory=dict)
    # Everyone's day of archiving, or None, by their random id.
    archived_on: dict[str, date | None] = field(default_factory=dict)


@dataclass(frozen=True)
class Revocation:
    kind: GrantKind
    # A username, or a class's name.
    whose: str
    # Whether what took its place is known, and works. Otherwise a new one must be handed out.
    has_successor: bool = False


def read_replaced() -> Replaced:
    """Read as much as damage or an older schema allows, and bring the ledger up to date."""
    replaced = Replaced()
    with suppress(DatabaseError):
        ledger.write_versions(recorded_versions())
    with suppress(DatabaseError):
        people = User.objects.values_list("uid", "archived_on")
        replaced = Replaced(current_access(), {str(uid): day for uid, day in people})
    return replaced


def infer_revocations(backup: str, replaced: Replaced) -> None:
    """0.1.0 recorded none, so compare one of its backups with the database that grew from it."""
    if Grant.objects.using(backup).exists() or not replaced.access:
        return
    last = AuditEntry.objects.using(backup).order_by("pk").values("pk", "at", "action").last()
    if last and not AuditEntry.objects.filter(**last).exists():
        return
    held = current_access(backup)
    schools = {each.school_id for each in held.values() if each.uid in replaced.archived_on}
    classes = {each.pk for each in replaced.access.values() if not each.uid}
    ledger.write_versions(
        {
            digest: 1
            for digest, each in held.items()
            if digest not in replaced.access
            and each.school_id in schools
            and (each.uid in replaced.archived_on if each.uid else each.pk in classes)
        }
    )


def mark_revoked(backup: str, *, revive: bool = False) -> None:
    """Give the backup's copy the ledger's versions. `revive` gives back all that it holds."""
    versions = recorded_versions(backup)
    for digest, version in ledger.read_versions().items():
        versions[digest] = max(version, versions.get(digest, 0))
    held = current_access(backup)
    if revive:
        versions |= {digest: n + is_revoked(n) for digest, n in versions.items() if digest in held}
    with transaction.atomic(using=backup):
        _rewrite(held, versions, backup)


def enforce(replaced: Replaced | None = None) -> list[Revocation]:
    """Take away every revoked grant that the database holds, and say which."""
    waiting = Grant.objects.annotate(odd=F("version") % 2).filter(is_held=True, odd=1)
    if not waiting.exists():
        return []
    with transaction.atomic():
        versions = recorded_versions()
        revoked = {digest for digest, version in versions.items() if is_revoked(version)}
        revoker, done = _Revoker(replaced or Replaced(), revoked), []
        # Classes last: one is known by its code, and is archived only once its children are.
        for kinds in set(GrantKind) - {GrantKind.OPEN_CLASS}, {GrantKind.OPEN_CLASS}:
            found = [each for key, each in current_access().items() if key in revoked]
            done += [revoker.revoke(each) for each in found if each.kind in kinds]
        _rewrite(current_access(), versions, "default")
    # Archiving takes a person's tokens and classes with it, which needs no saying.
    archived = {each.whose for each in done if each.kind == GrantKind.ACCOUNT}
    implied = (GrantKind.TOKEN, GrantKind.LINK, GrantKind.TEACHING)
    return [each for each in done if each.kind not in implied or each.whose not in archived]


def _rewrite(held: dict[str, Access], versions: dict[str, int], using: str) -> None:
    """Without raising any version: what a restore merely loses must come back if it is undone."""
    Grant.objects.using(using).all().delete()
    save_grants([each.as_grant(versions.get(key, 0)) for key, each in held.items()], using)
    save_grants([Grant(key, n) for key, n in versions.items() if key not in held], using)


class _Revoker:
    def __init__(self, replaced: Replaced, revoked: set[str]) -> None:
        self.archived_on = replaced.archived_on
        self.successors: dict[tuple[GrantKind, str | int], str] = {}
        for digest, each in replaced.access.items():
            if digest not in revoked:
                self.successors[each.kind, each.uid or each.pk] = each.value

    def revoke(self, access: Access) -> Revocation:
        if not access.uid:
            return self._of_class(access)
        rows = User.objects.filter(pk=access.pk)
        person, successor = rows.get(), ""
        if access.kind in FIELD_KINDS:
            successor = self.successors.get((access.kind, access.uid), "")
            rows.update(**{access.kind.value: successor or _new_value(access)})
        elif access.kind == GrantKind.TOKEN:
            ApiToken.objects.filter(digest=access.value).delete()
        elif access.kind == GrantKind.LINK:
            PasswordLink.objects.filter(digest=access.value).delete()
        elif access.kind == GrantKind.TEACHING:
            person.classes_taught.remove(int(access.value))
        elif access.kind == GrantKind.ADMINISTRATOR:
            rows.update(role=Role.TEACHER)
        else:
            archive_people(people=[person])
            if day := self.archived_on.get(access.uid):
                rows.update(archived_on=day)
        return Revocation(access.kind, person.username, bool(successor))

    def _of_class(self, access: Access) -> Revocation:
        rows = SchoolClass.objects.filter(pk=access.pk)
        school_class = rows.get()
        if access.kind == GrantKind.OPEN_CLASS and not school_class.students.exists():
            rows.update(archived_on=timezone.localdate())
            return Revocation(GrantKind.OPEN_CLASS, school_class.name)
        # A class whose children moved on after the backup has them again, so only its code goes.
        code = self.successors.get((GrantKind.CLASS_CODE, access.pk), "")
        is_usable = bool(code) and not SchoolClass.objects.filter(code=code).exists()
        rows.update(code=code if is_usable else codes.new_code())
        return Revocation(GrantKind.CLASS_CODE, school_class.name, is_usable)


def _new_value(access: Access) -> str:
    if access.kind == GrantKind.PICTURES:
        while (pictures := new_picture_password()) == access.value:
            pass
        return pictures
    if access.kind == GrantKind.CARD:
        return codes.new_secret()
    return UNUSABLE_PASSWORD_PREFIX if access.kind == GrantKind.PASSWORD else ""

"""Records revocations as soon as they are committed. The half-hourly purge finds any others."""

from typing import Any

from django.db import transaction
from django.db.models.signals import m2m_changed, post_save
from django.dispatch import receiver

from privacy.grants import FIELD_KINDS, record_revocations
from school.models import Action, AuditEntry, SchoolClass, User

ACCESS_FIELDS = {*FIELD_KINDS, "is_active", "role"}
# Every other action may have changed access, some of them in bulk and with no signal.
NEUTRAL_ACTIONS = {Action.EXPORT, Action.ERASURE, Action.RETENTION, Action.TOKEN}


def _record_on_commit(school_id: int, person_id: int | None = None) -> None:
    transaction.on_commit(
        lambda: record_revocations(school_id=school_id, person_id=person_id), robust=True
    )


@receiver(post_save, sender=User)
def _person_saved(
    instance: User, created: bool, update_fields: frozenset[str] | None, **signal: Any
) -> None:
    if not created and (update_fields is None or ACCESS_FIELDS & update_fields):
        _record_on_commit(instance.school_id, instance.pk)


@receiver(post_save, sender=SchoolClass)
def _class_saved(instance: SchoolClass, created: bool, **signal: Any) -> None:
    if not created:
        _record_on_commit(instance.school_id)


@receiver(m2m_changed, sender=SchoolClass.teachers.through)
def _teachers_changed(instance: SchoolClass | User, action: str, **signal: Any) -> None:
    # Editing a class or a teacher also saves it, which records any addition.
    if action in ("post_remove", "post_clear"):
        _record_on_commit(instance.school_id)


@receiver(post_save, sender=AuditEntry)
def _audited(instance: AuditEntry, **signal: Any) -> None:
    if instance.action not in NEUTRAL_ACTIONS:
        _record_on_commit(instance.school_id, instance.person_id)

"""Leavers are erased once they have been archived for their school's retention period."""

from datetime import date

from dateutil.relativedelta import relativedelta
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from privacy.erasure import erase
from school import audit
from school.models import Action, School, User


def leavers_due(school: School, months: int | None) -> QuerySet[User]:
    if months is None:
        return school.people.none()
    today: date = timezone.localdate(timezone=school.zone)
    return school.people.filter(archived_on__lte=today - relativedelta(months=months))


@transaction.atomic
def set_retention(*, school: School, months: int | None, by: User) -> None:
    school.retention_months = months
    school.save(update_fields=["retention_months"])
    counts = {"months": months} if months else {}
    audit.record(
        school=school,
        action=Action.RETENTION,
        by=by,
        kind="" if months else "for-ever",
        counts=counts,
    )


def purge_leavers() -> None:
    for school in School.objects.exclude(retention_months=None):
        # One at a time, so that someone who is restored meanwhile is spared.
        while person := leavers_due(school, school.retention_months).first():
            erase(person=person, by=None, kind="leaver")

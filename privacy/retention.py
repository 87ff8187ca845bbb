"""Erasing leavers at the end of their school's retention period.

The clock may be wrong, now or when they were archived. So an erasure also waits for enough running
days (see `flipsum.clock.days`), both since the archiving and since administrators were warned.
"""

from datetime import date, timedelta

from dateutil.relativedelta import relativedelta
from django.db import transaction
from django.db.models import Case, F, Q, QuerySet, When
from django.db.models.functions import Greatest
from django.utils import timezone

from privacy.erasure import erase
from privacy.models import Leaver
from school import audit
from school.models import Action, School, User

# A machine that is on only on school days runs for about sixteen a month.
RUNNING_DAYS_PER_MONTH = 10
# After this many, the period has ended even if the leaver was archived with a date far ahead.
MAX_DAYS_PER_MONTH = 31
WARN_AHEAD, WARNING_RUNNING_DAYS = timedelta(days=30), 20


def leavers_due(
    school: School, months: int | None, ahead: timedelta = timedelta()
) -> QuerySet[User]:
    """Those whose period has ended, or ends within `ahead`."""
    if months is None:
        return school.people.none()
    has_run_out = _counted().filter(days_archived__gte=MAX_DAYS_PER_MONTH * months - ahead.days)
    return school.people.filter(_by_calendar(school, months, ahead) | Q(leaver__in=has_run_out))


def _by_calendar(school: School, months: int, ahead: timedelta) -> Q:
    day: date = timezone.localdate(timezone=school.zone) + ahead
    return Q(archived_on__lte=day - relativedelta(months=months))


def leavers_to_warn_of(school: School) -> QuerySet[User]:
    """Each has `days_left`: the running days that must still pass, whatever the date."""
    months = school.retention_months or 0
    needed = Case(
        When(_by_calendar(school, months, WARN_AHEAD), then=RUNNING_DAYS_PER_MONTH * months),
        default=MAX_DAYS_PER_MONTH * months,
    )
    counted = Greatest(
        needed - F("leaver__days_archived"), WARNING_RUNNING_DAYS - F("leaver__days_warned"), 0
    )
    days_left = Case(
        When(leaver__archived_on=F("archived_on"), then=counted),
        default=Greatest(needed, WARNING_RUNNING_DAYS),
    )
    return leavers_due(school, school.retention_months, WARN_AHEAD).annotate(days_left=days_left)


def period_end(person: User) -> date | None:
    """The day on which a leaver's period ends, if that is still to come, and soon."""
    school = person.school
    if person.archived_on is None or school.retention_months is None:
        return None
    day: date = person.archived_on + relativedelta(months=school.retention_months)
    today = timezone.localdate(timezone=school.zone)
    # Months differ in length, so the warning may start a few days sooner.
    return day if today < day <= today + WARN_AHEAD + timedelta(days=3) else None


@transaction.atomic
def set_retention(*, school: School, months: int | None, by: User) -> None:
    if months != school.retention_months:
        restart_warnings(Q(person__school=school))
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


@transaction.atomic
def restart_period(*, school: School, people: list[int], by: User) -> int:
    """Keep these leavers for a whole period from today, as after a wrong date. Says how many."""
    chosen = school.people.filter(pk__in=people).exclude(archived_on=None)
    Leaver.objects.filter(person__in=chosen).delete()
    if kept := chosen.update(archived_on=timezone.localdate(timezone=school.zone)):
        audit.record(school=school, action=Action.RETENTION, by=by, counts={"kept_longer": kept})
    return kept


def restart_warnings(which: Q | None = None) -> None:
    Leaver.objects.filter(which or Q()).update(days_warned=0)


@transaction.atomic
def age_leavers() -> None:
    """Count one running day. A new leaver's count starts with the next, which is a whole one."""
    Leaver.objects.exclude(pk__in=_counted().values("pk")).delete()
    Leaver.objects.update(days_archived=F("days_archived") + 1)
    for school in School.objects.all():
        warned = Q(person__in=leavers_due(school, school.retention_months, WARN_AHEAD))
        Leaver.objects.filter(warned).update(days_warned=F("days_warned") + 1)
        restart_warnings(Q(person__school=school) & ~warned)
    new = User.objects.filter(leaver=None, is_active=False, school__staged_by=None)
    Leaver.objects.bulk_create(
        Leaver(person_id=pk, archived_on=day)
        for pk, day in new.values_list("pk", "archived_on")
        if day
    )


def purge_leavers() -> None:
    for school in School.objects.exclude(retention_months=None):
        # One at a time, so that someone who is restored meanwhile is spared.
        while person := _next_to_erase(school):
            erase(person=person, by=None, kind="leaver")


def _counted() -> QuerySet[Leaver]:
    return Leaver.objects.filter(archived_on=F("person__archived_on"))


def _next_to_erase(school: School) -> User | None:
    school.refresh_from_db()
    has_waited = _counted().filter(
        days_archived__gte=RUNNING_DAYS_PER_MONTH * (school.retention_months or 0),
        days_warned__gte=WARNING_RUNNING_DAYS,
    )
    return leavers_due(school, school.retention_months).filter(leaver__in=has_waited).first()

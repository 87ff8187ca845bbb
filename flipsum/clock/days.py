"""Running days: days on which the site really ran. What cannot be undone waits for them."""

from datetime import UTC, date, datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from flipsum.backups.rotation import age_backups
from flipsum.clock.jumps import MAX_TIME_OFF
from flipsum.models import ClockJump, Job, JobRun
from privacy.retention import age_leavers
from school.models import School


def school_date(moment: datetime) -> date:
    school = School.objects.order_by("is_simulated", "pk").first()
    return timezone.localdate(moment, school.zone if school else UTC)


def count_running_day() -> None:
    """Beat asks ten minutes after it starts, and then after every 24 hours of real time.

    So no clock can bring a day sooner. The date must have moved on too, or restarts could.
    """
    with transaction.atomic():
        last = JobRun.objects.select_for_update().filter(job=Job.RUNNING_DAY).first()
        JobRun.note(Job.RUNNING_DAY)
        if last is None:
            return
        if not timedelta() < school_date(timezone.now()) - school_date(last.at) <= MAX_TIME_OFF:
            return
        ClockJump.objects.update(days=F("days") + 1)
        age_leavers()
    age_backups()

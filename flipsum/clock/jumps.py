"""Recording that the clock jumped, for the Status page and the nightly backup."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from flipsum.clock.scheduler import MIN_JUMP_SECONDS
from flipsum.models import ClockJump, Job, JobRun

# A machine may be off for a summer holiday.
MAX_TIME_OFF = timedelta(days=90)


@transaction.atomic
def record_jump(*, before: datetime, after: datetime) -> bool:
    """Returns False if this jump is already recorded."""
    if ClockJump.objects.filter(before=before, after=after).exists():
        return False
    ClockJump.objects.update_or_create(pk=1, defaults={"before": before, "after": after, "days": 0})
    # Its time no longer says whether today's backup has been made.
    JobRun.objects.filter(job=Job.NIGHTLY_BACKUP).delete()
    return True


def check_for_jump(job: str) -> None:
    """Beat cannot see a jump made while the site was off, but a job's last time may show it."""
    last, now = JobRun.last(job), timezone.now()
    if last and not -timedelta(seconds=MIN_JUMP_SECONDS) <= now - last <= MAX_TIME_OFF:
        record_jump(before=last, after=now)

"""How the installation is doing, for its administrators."""

import shutil
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from analytics.selectors import Backlog, backlog
from flipsum.models import Job, JobRun
from school.models import School

LATE_AFTER = {
    Job.WORKER: timedelta(seconds=90),
    # It answers only between jobs.
    Job.LONG_WORKER: timedelta(minutes=15),
    Job.BACKUP: timedelta(hours=48),
}
LOW_DISK = 1024**3


@dataclass(frozen=True)
class LastRun:
    at: datetime | None
    is_late: bool


@dataclass(frozen=True)
class Status:
    worker: LastRun
    long_worker: LastRun
    backup: LastRun
    backlog: Backlog
    free_disk: int

    @property
    def is_disk_low(self) -> bool:
        return self.free_disk < LOW_DISK


def status_of(school: School) -> Status:
    times = dict(JobRun.objects.values_list("job", "at"))

    def last(job: Job) -> LastRun:
        at = times.get(job)
        return LastRun(at, at is None or timezone.now() - at > LATE_AFTER[job])

    return Status(
        worker=last(Job.WORKER),
        long_worker=last(Job.LONG_WORKER),
        backup=last(Job.BACKUP),
        backlog=backlog(school.people.all()),
        free_disk=shutil.disk_usage(settings.DATA_DIR).free,
    )

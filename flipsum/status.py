"""How the installation is doing, for its administrators."""

import shutil
import sqlite3
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db import connection
from django.utils import timezone

from analytics.selectors import Backlog, backlog
from flipsum.backups.rotation import count_unlisted
from flipsum.database.checkpoints import has_reset_bug, is_log_too_long
from flipsum.models import ClockJump, Job, JobRun
from privacy.retention import leavers_to_warn_of
from school.models import School

LATE_AFTER = {
    Job.WORKER: timedelta(seconds=90),
    # It answers only between jobs.
    Job.LONG_WORKER: timedelta(minutes=15),
    Job.BACKUP: timedelta(hours=48),
}
# The clocks of a site's machines may differ a little.
MAX_AHEAD = timedelta(minutes=1)
SHOW_JUMP_RUNNING_DAYS = 20
LOW_DISK = 1024**3


@dataclass(frozen=True)
class LastRun:
    at: datetime | None
    is_late: bool
    is_in_future: bool

    @property
    def is_wrong(self) -> bool:
        return self.is_late or self.is_in_future


@dataclass(frozen=True)
class OldSqlite:
    """A version with the WAL-reset bug."""

    version: str
    is_at_risk: bool


@dataclass(frozen=True)
class SiteStatus:
    worker: LastRun
    long_worker: LastRun
    backup: LastRun
    backlog: Backlog
    free_disk: int
    now: datetime
    jump: ClockJump | None
    # Files named like automatic backups that are not known to be this installation's.
    other_backups: int
    leavers: int
    old_sqlite: OldSqlite | None

    @property
    def is_disk_low(self) -> bool:
        return self.free_disk < LOW_DISK

    @property
    def has_future_times(self) -> bool:
        return any(run.is_in_future for run in (self.worker, self.long_worker, self.backup))


def status_of(school: School) -> SiteStatus:
    times = dict(JobRun.objects.values_list("job", "at"))
    now = timezone.now()

    def last(job: Job) -> LastRun:
        at = times.get(job)
        if at is None:
            return LastRun(at, is_late=True, is_in_future=False)
        return LastRun(at, is_late=now - at > LATE_AFTER[job], is_in_future=at - now > MAX_AHEAD)

    return SiteStatus(
        worker=last(Job.WORKER),
        long_worker=last(Job.LONG_WORKER),
        backup=last(Job.BACKUP),
        backlog=backlog(school.people.all()),
        free_disk=shutil.disk_usage(settings.DATA_DIR).free,
        now=now,
        jump=ClockJump.objects.filter(days__lt=SHOW_JUMP_RUNNING_DAYS).first(),
        # The nightly job lists those that 0.1.0 made.
        other_backups=count_unlisted() if Job.NIGHTLY_BACKUP in times else 0,
        leavers=leavers_to_warn_of(school).count(),
        old_sqlite=_old_sqlite(),
    )


def _old_sqlite() -> OldSqlite | None:
    if connection.vendor != "sqlite" or not has_reset_bug():
        return None
    return OldSqlite(sqlite3.sqlite_version, is_log_too_long(connection.settings_dict["NAME"]))

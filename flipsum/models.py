from datetime import datetime

from django.db import models
from django.utils import timezone


class Job(models.TextChoices):
    WORKER = "worker"
    LONG_WORKER = "long-worker"
    BACKUP = "backup"
    NIGHTLY_BACKUP = "nightly-backup"
    RUNNING_DAY = "running-day"
    # Its time is when the restored backup was made.
    RESTORE = "restore"


class JobRun(models.Model):
    """When a job last finished. It is in the database, as workers may be on other machines."""

    job = models.CharField(max_length=20, choices=Job, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.job} at {self.at}"

    @staticmethod
    def last(job: str) -> datetime | None:
        return JobRun.objects.filter(job=job).values_list("at", flat=True).first()

    @staticmethod
    def note(job: str, at: datetime | None = None) -> None:
        run = JobRun(job=job, at=at or timezone.now())
        JobRun.objects.bulk_create(
            [run], update_conflicts=True, update_fields=["at"], unique_fields=["job"]
        )


class ClockJump(models.Model):
    """The clock's latest jump, until an administrator says that it is right. At most one row."""

    before = models.DateTimeField()
    after = models.DateTimeField()
    # Running days since.
    days = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"from {self.before} to {self.after}"

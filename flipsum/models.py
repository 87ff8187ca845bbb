from django.db import models
from django.utils import timezone


class Job(models.TextChoices):
    WORKER = "worker"
    LONG_WORKER = "long-worker"
    BACKUP = "backup"
    NIGHTLY_BACKUP = "nightly-backup"


class JobRun(models.Model):
    """When a job last finished. It is in the database, as workers may be on other machines."""

    job = models.CharField(max_length=20, choices=Job, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.job} at {self.at}"

    @staticmethod
    def note(job: str) -> None:
        run = JobRun(job=job, at=timezone.now())
        JobRun.objects.bulk_create(
            [run], update_conflicts=True, update_fields=["at"], unique_fields=["job"]
        )

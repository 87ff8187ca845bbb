import uuid
from datetime import timedelta

from django.db import models
from django.utils import timezone

from school.models.classes import SchoolClass
from school.models.people import School, User

# An idle long worker starts on a job well within this.
USUAL_WAIT = timedelta(seconds=10)
# A job that has started, and has written nothing for this long, has lost its process.
MAX_SILENCE = timedelta(minutes=5)


class RosterId(models.Model):
    """The id that a school's own files give a person or a class, for a later file to find."""

    school = models.ForeignKey(School, models.CASCADE, related_name="roster_ids", db_index=False)
    # Such as "student:13001". A system may give a teacher and a student the same number.
    key = models.CharField(max_length=160)
    person = models.ForeignKey(User, models.CASCADE, null=True, related_name="roster_ids")
    school_class = models.ForeignKey(
        SchoolClass, models.CASCADE, null=True, related_name="roster_ids"
    )

    class Meta:
        constraints = [
            models.UniqueConstraint("school", "key", name="roster_id_unique_in_a_school"),
        ]

    def __str__(self) -> str:
        return self.key


class RosterImport(models.Model):
    """An import under way. It holds nothing of the files, and is swept away soon after it ends."""

    class State(models.TextChoices):
        # Only a large upload is ever unread or being read, by the long worker.
        UNREAD = "unread"
        READING = "reading"
        DRAFT = "draft"
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    # The states in which it has not been confirmed.
    OPEN = (State.UNREAD, State.READING, State.DRAFT)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    school = models.ForeignKey(School, models.CASCADE, related_name="roster_imports")
    # Nobody, for the command.
    by = models.ForeignKey(User, models.CASCADE, null=True, related_name="roster_imports")
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    choices = models.JSONField(default=dict)
    percent = models.PositiveSmallIntegerField(default=0)
    changes = models.JSONField(default=dict)
    # A scratch school that nobody can sign in to. New rows wait there, then all move at once.
    staging = models.OneToOneField(School, models.SET_NULL, null=True, related_name="staged_by")
    created_at = models.DateTimeField(default=timezone.now)
    touched_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.state} import"

    @property
    def is_under_way(self) -> bool:
        return self.is_being_read or self.state in (self.State.QUEUED, self.State.RUNNING)

    @property
    def is_being_read(self) -> bool:
        return self.state in (self.State.UNREAD, self.State.READING)

    @property
    def is_overdue(self) -> bool:
        """It is waiting for a worker that is busy or not running."""
        is_waiting = self.state in (self.State.UNREAD, self.State.QUEUED)
        return is_waiting and timezone.now() - self.touched_at > USUAL_WAIT

    @property
    def is_stalled(self) -> bool:
        has_started = self.state in (self.State.READING, self.State.RUNNING)
        return has_started and timezone.now() - self.touched_at > MAX_SILENCE


class ImportRecord(models.Model):
    """An import that was applied. It is kept for as long as it can be undone."""

    school = models.ForeignKey(School, models.CASCADE, related_name="import_records")
    # Nobody, for the command.
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    job_id = models.UUIDField()
    at = models.DateTimeField(default=timezone.now)
    counts = models.JSONField(default=dict)
    undone_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"import at {self.at}"


class ImportedChange(models.Model):
    """What an import did to one person or one class. It goes when they are erased."""

    record = models.ForeignKey(ImportRecord, models.CASCADE, related_name="changes")
    person = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, null=True, related_name="+")
    is_new = models.BooleanField()
    # A `school.rosters.history.Change`, as JSON.
    data = models.TextField()

    def __str__(self) -> str:
        return f"change in import {self.record_id}"

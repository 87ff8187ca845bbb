from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from school.models.classes import SchoolClass
from school.models.people import School, User


class Action(models.TextChoices):
    IMPORT = "import", _("Imported class lists")
    UNDO = "undo", _("Undid an import")
    MERGE = "merge", _("Merged two records of one child")
    EXPORT = "export", _("Exported records")
    ERASURE = "erasure", _("Erased records")
    RETENTION = "retention", _("Changed the retention period")
    ROLE = "role", _("Gave a role")
    ARCHIVE = "archive", _("Archived")
    RESTORE = "restore", _("Restored")
    YEAR_END = "year-end", _("Ended the school year")
    PASSWORD_LINK = "password-link", _("Made a password link")
    TOKEN = "token", _("Made an API token")
    REVOCATION = "revocation", _("Revoked an API token")


class AuditEntry(models.Model):
    """Holds references and numbers but no names, so erasing a child erases them here too."""

    school = models.ForeignKey(School, models.CASCADE, related_name="audit_entries")
    at = models.DateTimeField(default=timezone.now)
    action = models.CharField(max_length=16, choices=Action)
    # Nobody, for a command or a scheduled job.
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    person = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    school_class = models.ForeignKey(SchoolClass, models.SET_NULL, null=True, related_name="+")
    kind = models.SlugField(blank=True, db_index=False)
    counts = models.JSONField(default=dict)

    class Meta:
        ordering = ["-at", "-pk"]

    def __str__(self) -> str:
        return f"{self.action} at {self.at:%Y-%m-%d %H:%M}"

from django.db import models

from school.models import School, User


class Leaver(models.Model):
    """An archived person's count of running days, which a wrong clock cannot hurry."""

    person = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="leaver")
    # The counts start again if the person comes back and is archived on another day.
    archived_on = models.DateField()
    days_archived = models.PositiveIntegerField(default=0)
    # Of those, how many in a row administrators have been warned of the erasure.
    days_warned = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"archived for {self.days_archived} running days"


class Grant(models.Model):
    """Something that gives access or once did, such as one card, known only by its digest."""

    digest = models.CharField(max_length=32, primary_key=True)
    # Goes up when it is revoked and when it is given back, so it is odd while revoked. Of a
    # backup, the database and the ledger, the one with the highest knows best, whatever the clock.
    version = models.PositiveIntegerField(default=0)
    # Whether this database gave it when last looked at. A grant that is lost by restoring an
    # older backup is neither held nor revoked.
    is_held = models.BooleanField(default=False)
    school = models.ForeignKey(School, models.CASCADE, null=True, related_name="+")
    person = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return self.digest[:8]

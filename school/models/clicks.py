from django.db import models


class RecentClick(models.Model):
    """A form sent in the last few seconds. It is in the database, which web processes share."""

    # A digest of what the form asked for.
    key = models.CharField(max_length=64, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.key[:8]

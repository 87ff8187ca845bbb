from django.db import models

from school.models.people import User


class ApiToken(models.Model):
    """Only a digest is kept, so a copy of the database signs nobody in."""

    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    digest = models.CharField(max_length=64, unique=True)
    # Enough to recognise a token in a list, and far too little to guess the rest.
    prefix = models.CharField(max_length=8, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.prefix


class PasswordLink(models.Model):
    """A one-time link with which a member of staff chooses a password: an invitation or a reset."""

    user = models.OneToOneField(User, models.CASCADE, related_name="password_link")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.digest[:8]


class FailedTries(models.Model):
    """Recent wrong guesses. They are kept in the database, which every web process shares."""

    # A digest of the account, device or address, so that none of them is kept.
    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    wait_until = models.DateTimeField()
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key[:8]

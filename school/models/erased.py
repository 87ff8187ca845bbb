from django.db import models


class Erased(models.Model):
    """The random id of someone who was erased, so that a restored backup cannot bring them back."""

    uid = models.UUIDField(primary_key=True)

    class Meta:
        verbose_name_plural = "erased"

    def __str__(self) -> str:
        return str(self.uid)

from django.db import models

from school.models.people import School, User


class Erased(models.Model):
    """The random id of someone who was erased, so that a restored backup cannot bring them back."""

    uid = models.UUIDField(primary_key=True)

    class Meta:
        verbose_name_plural = "erased"

    def __str__(self) -> str:
        return str(self.uid)


class ErasedMark(models.Model):
    """By this digest, an import notices a child who was erased. See `school.erased`."""

    school = models.ForeignKey(School, models.CASCADE, related_name="+", db_index=False)
    digest = models.CharField(max_length=16)
    made_on = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint("school", "digest", name="one_of_each_erased_mark")]

    def __str__(self) -> str:
        return self.digest


class MergedAccount(models.Model):
    """The random id of a child's second record, so that erasure finds it in an older backup."""

    uid = models.UUIDField(primary_key=True)
    person = models.ForeignKey(User, models.CASCADE, related_name="merged_accounts")

    def __str__(self) -> str:
        return str(self.uid)

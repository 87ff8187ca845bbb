"""Tables that wait for their players. Both rows go when the match starts."""

from django.db import models
from django.utils import timezone

from games.descriptions import DESCRIPTIONS, Description
from games.models import Faces
from school.models import User


class OpenTable(models.Model):
    host = models.OneToOneField(User, models.CASCADE, related_name="open_table")
    game = models.CharField(max_length=40)
    options = models.JSONField()
    faces = models.CharField(max_length=20, choices=Faces)
    computers = models.PositiveSmallIntegerField(default=0)
    level = models.PositiveSmallIntegerField()
    # Its players sign in on the host's tablet, and no other screen shows it.
    is_shared = models.BooleanField()
    opened_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["opened_at", "pk"]

    def __str__(self) -> str:
        return f"{self.game} at table {self.pk}"

    @property
    def description(self) -> Description:
        return DESCRIPTIONS[self.game]

    @property
    def friends(self) -> list[User]:
        return [place.student for place in self.places.all()]

    @property
    def players(self) -> int:
        return 1 + len(self.places.all()) + self.computers

    @property
    def free_seats(self) -> int:
        return self.description.game.players[-1] - self.players

    @property
    def has_enough(self) -> bool:
        return self.players in self.description.game.players


class Place(models.Model):
    """A child who has joined an open table."""

    table = models.ForeignKey(OpenTable, models.CASCADE, related_name="places")
    student = models.OneToOneField(User, models.CASCADE, related_name="place")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.student_id} at table {self.table_id}"

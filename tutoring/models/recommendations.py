from django.db import models
from django.utils import timezone

from games.engine import Question
from games.models import Seat
from school.models import User


class Recommendation(models.Model):
    """What was advised and why. A new row is added whenever the advice changes."""

    student = models.ForeignKey(User, models.CASCADE, related_name="recommendations")
    made_at = models.DateTimeField(default=timezone.now)
    game = models.CharField(max_length=40)
    options = models.JSONField()
    level = models.PositiveSmallIntegerField()
    # The reason is kept as its parts, and worded in the reader's language.
    why = models.CharField(max_length=16)
    subject = models.CharField(max_length=40, blank=True)
    expected = models.FloatField()
    # A game above the child's age, for their teacher to consider.
    offered_game = models.CharField(max_length=40, blank=True)
    offered_options = models.JSONField(default=dict)
    # Where the child sat, once they have played it.
    seat = models.OneToOneField(Seat, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.game}: {self.why}"

    @property
    def was_played(self) -> bool:
        return self.seat_id is not None


class SecondLook(models.Model):
    """A question after a match, kept so that a reload asks the same. The log has its answer."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="second_looks")
    number = models.PositiveSmallIntegerField()
    fact = models.CharField(max_length=8)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["seat", "number"], name="one_second_look_for_a_number"),
        ]

    def __str__(self) -> str:
        return self.fact

    @property
    def question(self) -> Question:
        return Question.from_fact(self.fact)

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models import Faces, Pace
from school.models import SchoolClass, User


class Controls(models.Model):
    """A teacher's settings for one class or one child. What is left empty is inherited."""

    school_class = models.OneToOneField(
        SchoolClass, models.CASCADE, null=True, blank=True, related_name="controls"
    )
    student = models.OneToOneField(
        User, models.CASCADE, null=True, blank=True, related_name="controls"
    )
    changed_at = models.DateTimeField(auto_now=True)

    pinned_game = models.CharField(max_length=40, blank=True)
    # NULL leaves the options to the recommender.
    pinned_options = models.JSONField(null=True, blank=True)
    pinned_faces = models.CharField(max_length=20, choices=Faces, default=Faces.NUMERALS)
    pinned_at = models.DateTimeField(null=True, blank=True)

    free_choice = models.BooleanField(_("Free choice of game"), null=True, blank=True)
    above_age = models.BooleanField(_("Games above their age"), null=True, blank=True)
    referee = models.BooleanField(_("Referee"), null=True, blank=True)
    sound = models.BooleanField(_("Sound"), null=True, blank=True)
    hints = models.BooleanField(_("Hints"), null=True, blank=True)
    second_looks = models.BooleanField(_("Second-look questions"), null=True, blank=True)
    longer_waits = models.BooleanField(_("Longer waits"), null=True, blank=True)
    words = models.JSONField(_("Ten words for Matching"), null=True, blank=True)
    practice = models.BooleanField(_("Practice rounds"), null=True, blank=True)
    practice_skills = models.JSONField(_("Facts to practise"), null=True, blank=True)
    minutes = models.PositiveSmallIntegerField(_("Minutes a day"), null=True, blank=True)
    # What free choice keeps to. An empty list is every game.
    free_games = models.JSONField(_("Games to choose from"), null=True, blank=True)
    seen_cards = models.BooleanField(_("Seen cards stay faint"), null=True, blank=True)
    ten_frames = models.BooleanField(_("Ten-frames beside numerals"), null=True, blank=True)
    # NULL, as for every other control that is inherited.
    pace = models.CharField(_("Pace"), max_length=20, choices=Pace, null=True, blank=True)  # noqa: DJ001

    class Meta:
        verbose_name_plural = "controls"
        constraints = [
            models.CheckConstraint(
                condition=models.Q(school_class__isnull=True, student__isnull=False)
                | models.Q(school_class__isnull=False, student__isnull=True),
                name="controls_for_a_class_or_a_child",
            ),
        ]

    def __str__(self) -> str:
        return f"controls for {self.student or self.school_class}"

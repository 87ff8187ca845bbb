"""A child's password: three different pictures out of twelve, in order."""

import secrets

from django.db import models
from django.utils.translation import gettext_lazy as _

LENGTH = 3


class Picture(models.TextChoices):
    """Each value names a file in static/vendor/fluent-emoji/. None is an animal."""

    APPLE = "red-apple", _("Apple")
    STAR = "star", _("Star")
    BICYCLE = "bicycle", _("Bicycle")
    TREE = "deciduous-tree", _("Tree")
    BALL = "soccer-ball", _("Ball")
    RAINBOW = "rainbow", _("Rainbow")
    CARROT = "carrot", _("Carrot")
    ROCKET = "rocket", _("Rocket")
    UMBRELLA = "umbrella", _("Umbrella")
    HOUSE = "house", _("House")
    SOCKS = "socks", _("Socks")
    ICE_CREAM = "soft-ice-cream", _("Ice cream")


def new_picture_password() -> str:
    return " ".join(secrets.SystemRandom().sample(Picture.values, LENGTH))

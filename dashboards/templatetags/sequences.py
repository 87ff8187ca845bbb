"""Wording for the pages about sequences."""

from collections.abc import Collection

from django import template
from django.utils.translation import gettext as _

from tutoring.controls import Pin
from tutoring.models import Step
from tutoring.sequences import wording
from tutoring.wording import game_text

register = template.Library()

register.filter("goal_text", wording.goal_text)
register.filter("standing_text", wording.standing_text)


@register.filter
def settings_text(step: Step) -> str:
    return wording.settings_text(step.game, step.options, step.faces)


@register.filter
def pin_text(pin: Pin) -> str:
    return game_text(pin.game, pin.options)


@register.filter
def ages_text(steps: Collection[Step]) -> str:
    """The age from which a child plays every step."""
    return _("Age %(age)d+") % {"age": max(step.min_age for step in steps)}

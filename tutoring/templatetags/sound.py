from django import template

from school.models import User
from tutoring.controls import settings_for

register = template.Library()


@register.filter
def has_sound(child: User) -> bool:
    """For the sign-in page, whose view lies below this app and cannot read a teacher's controls."""
    return settings_for(child).sound

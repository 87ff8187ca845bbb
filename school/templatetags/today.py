from django import template
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext

register = template.Library()


@register.simple_tag
def today(*, in_full: bool = False) -> str:
    """As `now`, whose format cannot be translated."""
    # Translators: a date, in the letters of Django's `date` filter. So are others like it.
    short = gettext("j M Y")
    return date_format(timezone.localdate(), gettext("j F Y") if in_full else short)

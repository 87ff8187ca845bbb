"""Bundled icons and pictures, for every app's templates."""

import re
from functools import cache, lru_cache
from pathlib import Path

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django_stubs_ext import StrOrPromise

register = template.Library()


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    """A line icon in the colour of the text. It is decoration: put words or a label beside it."""
    return format_html(
        '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{}</svg>', _strokes(name)
    )


@register.simple_tag
def picture(name: str, alt: StrOrPromise = "") -> SafeString:
    """A coloured picture, such as a child's animal."""
    return _picture(name, str(alt))


@lru_cache(maxsize=1024)
def _picture(name: str, alt: str) -> SafeString:
    return format_html(
        '<img class="picture" src="{}" alt="{}" width="32" height="32">',
        static(f"vendor/fluent-emoji/{name}.svg"),
        alt,
    )


def _strokes(name: str) -> SafeString:
    path = finders.find(f"vendor/lucide/{name}.svg")
    if not path:
        raise LookupError(f"There is no icon called {name!r} in static/vendor/lucide/.")
    return mark_safe(re.sub(r"<!--.*?-->|</?svg[^>]*>|\n\s*", "", Path(path).read_text()))

"""The live lesson's board."""

from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from dashboards.live.selectors import LiveTable
from school.models import SchoolClass

register = template.Library()


@register.simple_tag
def live_table(table: LiveTable, school_class: SchoolClass) -> SafeString:
    """The board is drawn every two seconds, and most of its tables are then as they were."""
    # People are equal by their primary keys, so a new name shows only in the marker.
    return _render_table(table, school_class.pk, (table.marker, get_language()))


@lru_cache(maxsize=1000)
def _render_table(table: LiveTable, class_id: int, cache_key: Hashable) -> SafeString:
    return render_to_string("dashboards/live/_table.html", {"table": table, "class_id": class_id})

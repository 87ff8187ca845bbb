from typing import Any

from django import template
from django.urls import reverse

from games.lessons import MAX_PAUSE
from games.models import Match

register = template.Library()


@register.inclusion_tag("games/live.html", takes_context=True)
def live(context: template.Context, match: Match | None = None) -> dict[str, Any]:
    """Keep a page in step with the lesson, and with `match` if given. Once for each page."""
    is_student = context["user"].is_student
    return {
        "is_wanted": is_student or match is not None,
        "is_student": is_student,
        "check_in": reverse("live:check-in", args=[match.pk] if match else []),
        "match": match,
        "max_pause_seconds": int(MAX_PAUSE.total_seconds()),
        "computers": [seat.number for seat in match.seated if seat.is_computer] if match else [],
    }

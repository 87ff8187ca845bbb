from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from analytics import services
from analytics.measures import measures_of
from dashboards.dates import span_of
from dashboards.frames import go_back, student_page
from dashboards.matches.review import Review
from dashboards.matches.selectors import played, seats_of
from games.selectors import access_match
from school.access import access_student, for_staff, signed_in, visible_students

MATCHES_PER_PAGE = 15


class PlaceForm(forms.Form):
    """Where to open a match: at a move, or at the row of the log that gave an answer.

    With a `seat`, that child's mistakes are listed apart from the others'.
    """

    move = forms.IntegerField(required=False, min_value=0)
    row = forms.IntegerField(required=False, min_value=1)
    seat = forms.IntegerField(required=False, min_value=0)


@for_staff
@require_safe
def of_student(request: HttpRequest, username: str) -> HttpResponse:
    student = access_student(signed_in(request), username)
    span = span_of(request, days=84)
    seats = seats_of(student, span)
    counted = seats.filter(match__left_out=None)
    page = Paginator(counted, MATCHES_PER_PAGE).get_page(request.GET.get("page"))
    found = {
        "span": span,
        "page": page,
        "matches": played(student, page, span),
        "left_out": seats.exclude(match__left_out=None).prefetch_related(None),
        "measures": measures_of([student], since=span.since, until=span.until)[student.pk],
    }
    return student_page(request, student, "student_matches", **found)


@for_staff
@require_safe
def review(request: HttpRequest, match_id: UUID) -> HttpResponse:
    user = signed_in(request)
    match = access_match(user, match_id)
    context: dict[str, Any] = {
        "match": match,
        "children": visible_students(user).filter(seats__match=match),
    }
    if match.is_over and not match.has_other_rules:
        context |= _open_at(Review(match), PlaceForm(request.GET))
    return render(request, "dashboards/match.html", context)


def _open_at(review: Review, place: PlaceForm) -> dict[str, Any]:
    asked = place.cleaned_data if place.is_valid() else {}
    version = review.version_of(asked["row"]) if asked.get("row") else asked.get("move") or 0
    version = min(version, len(review.steps))
    seat = asked.get("seat")
    return {
        "review": review,
        "version": version,
        "step": review.steps[version - 1] if version else None,
        "handed_over": review.handed_over_at(version),
        "entry": review.entry_at(version) if version else None,
        "seat": seat,
        "mistakes": [each for each in review.mistakes if seat in (None, each.seat)],
        "others_mistakes": [each for each in review.mistakes if seat not in (None, each.seat)],
    }


@for_staff
@require_POST
def leave_out(request: HttpRequest, match_id: UUID) -> HttpResponse:
    user = signed_in(request)
    services.leave_out(match=access_match(user, match_id), by=user)
    messages.success(request, _("The match is left out of the analysis, for all its players."))
    return go_back(request, "dashboards:match", match_id)


@for_staff
@require_POST
def put_back(request: HttpRequest, match_id: UUID) -> HttpResponse:
    services.put_back(match=access_match(signed_in(request), match_id))
    messages.success(request, _("The match is back in the analysis."))
    return go_back(request, "dashboards:match", match_id)

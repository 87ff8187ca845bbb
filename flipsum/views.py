"""The few pages that belong to no app."""

from django.contrib.auth.decorators import login_required
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from school.access import signed_in


@login_required
def start(request: HttpRequest) -> HttpResponse:
    """Send each person to their own first page."""
    return redirect("tutoring:home" if signed_in(request).is_student else "dashboards:classes")


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return JsonResponse({"ready": True})


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return render(request, "403.html", status=403)

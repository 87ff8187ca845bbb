"""The few pages that belong to no app."""

import errno
import sys

from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from flipsum.models import ClockJump
from flipsum.status import status_of
from school.access import for_administrators, for_everyone, signed_in
from school.checklist import is_setting_up

RELOAD_SECONDS = 5


@for_everyone
def start(request: HttpRequest) -> HttpResponse:
    """Send each person to their own first page."""
    user = signed_in(request)
    if user.is_administrator and is_setting_up(user.school):
        return redirect("school:checklist")
    return redirect("tutoring:home" if user.is_student else "dashboards:classes")


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return JsonResponse({"ready": True})


@require_safe
@never_cache
def old_browser(request: HttpRequest) -> HttpResponse:
    return render(request, "flipsum/old_browser.html")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return render(request, "403.html", status=403)


@for_administrators
def status(request: HttpRequest) -> HttpResponse:
    if "clock_is_right" in request.POST:
        ClockJump.objects.all().delete()
        return redirect("status")
    return render(request, "flipsum/status.html", {"status": status_of(signed_in(request).school)})


def server_error(request: HttpRequest) -> HttpResponse:
    """An unreachable database or a full disk is worth trying again. Anything else is a fault."""
    error = sys.exception()
    is_temporary = isinstance(error, OperationalError | InterfaceError) or (
        isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
    )
    code, headers = (503, {"Retry-After": "2"}) if is_temporary else (500, {})
    if request.path.startswith("/api/"):
        detail = (
            _("The site cannot save just now. Try again.")
            if is_temporary
            else _("Something went wrong.")
        )
        return JsonResponse({"detail": detail}, status=code, headers=headers)
    # A child cannot read what to do next. A form is not sent again unasked.
    reloads = is_temporary and request.method == "GET"
    if reloads:
        headers["Refresh"] = str(RELOAD_SECONDS)
    # With no request, so that nothing here can need the database.
    page = render_to_string(f"{code}.html", {"reloads": reloads})
    return HttpResponse(page, status=code, headers=headers)

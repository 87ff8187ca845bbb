from collections.abc import Sequence
from http import HTTPStatus
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from analytics.selectors import backlog
from dashboards.frames import LATEST_SEATS
from dashboards.live import seating
from dashboards.live.forms import SeatingForm, StartForm
from dashboards.live.selectors import Lesson, lesson_of
from games.lessons import pause_class, resume_class
from games.models import Match
from games.services import stop_match
from school.access import access_class, for_staff, signed_in
from school.clicks import is_first_click
from school.models import SchoolClass, User
from school.pages.common import posted
from school.templatetags.tabs import with_dates


@for_staff
def lesson(request: HttpRequest, pk: int) -> HttpResponse:
    school_class = access_class(signed_in(request), pk)
    form = StartForm(posted(request), school_class=school_class, chosen=request.GET)
    now = lesson_of(school_class, signed_in(request))
    if form.is_valid():
        students = _seatable(school_class, now)
        is_alone = "alone" in request.POST
        tables = [[each] for each in students] if is_alone else seating.suggested_tables(students)
        return _start(request, school_class, tables, form)
    behind = backlog(school_class.students.all(), latest=LATEST_SEATS).is_behind
    context = {
        "form": form,
        "is_worker_behind": behind,
        "school_class": school_class,
        "lesson": now,
    }
    return render(request, "dashboards/live/lesson.html", context)


@for_staff
@require_safe
def board(request: HttpRequest, pk: int) -> HttpResponse:
    """The whole board, or nothing if `shown` is the marker of the board as it stands."""
    school_class = access_class(signed_in(request), pk)
    now = lesson_of(school_class, signed_in(request))
    if request.GET.get("shown") == now.marker:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    context = {"school_class": school_class, "lesson": now}
    return HttpResponse(render_to_string("dashboards/live/_board.html", context))


@for_staff
def seats(request: HttpRequest, pk: int) -> HttpResponse:
    school_class = access_class(signed_in(request), pk)
    now = lesson_of(school_class, signed_in(request))
    form = SeatingForm(
        posted(request),
        school_class=school_class,
        chosen=request.GET,
        suggested=seating.suggested_tables(_seatable(school_class, now)),
    )
    if form.is_valid():
        return _start(request, school_class, form.tables, form)
    context = {"school_class": school_class, "form": form, "absent": now.absent}
    return render(request, "dashboards/live/seats.html", context)


@for_staff
@require_POST
def pause(request: HttpRequest, pk: int) -> HttpResponse:
    pause_class(school_class=access_class(signed_in(request), pk))
    return redirect("dashboards:live-board", pk)


@for_staff
@require_POST
def resume(request: HttpRequest, pk: int) -> HttpResponse:
    resume_class(school_class=access_class(signed_in(request), pk))
    return redirect("dashboards:live-board", pk)


@for_staff
@require_POST
def stop(request: HttpRequest, pk: int, match_id: UUID | None = None) -> HttpResponse:
    school_class = access_class(signed_in(request), pk)
    if match_id is None:
        seating.stop_tables(school_class=school_class)
    else:
        matches = Match.objects.filter(seats__player__classes=school_class).distinct()
        stop_match(match=get_object_or_404(matches, pk=match_id))
    return redirect("dashboards:live-board", pk)


def _seatable(school_class: SchoolClass, now: Lesson) -> list[User]:
    return list(school_class.students.filter(pk__in=now.seatable))


def _start(
    request: HttpRequest,
    school_class: SchoolClass,
    tables: Sequence[Sequence[User]],
    form: StartForm,
) -> HttpResponse:
    choice = form.choice
    click = repr(([[each.pk for each in table] for table in tables], choice))
    if not tables:
        messages.warning(request, _("Nobody to seat: no child is signed in on their own device."))
    elif is_first_click(f"start:{school_class.pk}:{click}"):
        count = len(seating.start_tables(tables=tables, choice=choice))
        messages.success(
            request, ngettext("%d table started.", "%d tables started.", count) % count
        )
    return redirect(
        reverse("dashboards:live", args=[school_class.pk]) + with_dates(request, **form.chosen)
    )

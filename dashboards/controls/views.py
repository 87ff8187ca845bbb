"""One page of controls, for a class or for a child."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from dashboards.controls.page import ControlsPage
from dashboards.frames import class_page, student_page
from dashboards.game_form import GameForm
from school.access import access_class, access_student, for_staff, signed_in
from tutoring.controls import INHERITED, Settings, combine
from tutoring.models import Controls


@for_staff
@require_http_methods(["GET", "HEAD", "POST"])
def of_class(request: HttpRequest, pk: int) -> HttpResponse:
    school_class = access_class(signed_in(request), pk)
    page = ControlsPage(request, school_class, Settings())
    if page.save():
        return redirect(page.next_url)
    own = Controls.objects.filter(student__classes=school_class).select_related("student")
    exceptions = [
        each.student
        for each in own.order_by("student__name")
        if each.pinned_game or any(getattr(each, name) is not None for name in INHERITED)
    ]
    context = {**page.context, "exceptions": exceptions}
    return class_page(request, school_class, "class_controls", **context)


@for_staff
@require_http_methods(["GET", "HEAD", "POST"])
def of_student(request: HttpRequest, username: str) -> HttpResponse:
    student = access_student(signed_in(request), username)
    of_classes = Controls.objects.filter(school_class__students=student).order_by("changed_at")
    page = ControlsPage(request, student, combine(of_classes))
    if page.save():
        return redirect(page.next_url)
    return student_page(request, student, "student_controls", **page.context)


@for_staff
@require_safe
def game_fields(request: HttpRequest) -> HttpResponse:
    """The fields that follow the game just chosen."""
    context = {"form": GameForm.following(request.GET)}
    return render(request, "dashboards/_game_fields.html", context)

"""One page of controls, for a class or for a child. It holds two forms, told apart by `action`."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from dashboards.controls.forms import ControlsForm
from dashboards.frames import class_page, student_page
from dashboards.game_form import GameForm
from school.access import access_class, access_student, for_staff, signed_in
from school.models import SchoolClass, User
from tutoring.controls import INHERITED, Settings, combine, controls_for, pin_game, unpin
from tutoring.models import Controls


@for_staff
@require_http_methods(["GET", "HEAD", "POST"])
def of_class(request: HttpRequest, pk: int) -> HttpResponse:
    school_class = access_class(signed_in(request), pk)
    page = _Page(request, school_class, Settings())
    if page.save():
        return redirect("dashboards:class-controls", pk)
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
    page = _Page(request, student, combine(of_classes))
    if page.save():
        return redirect("dashboards:student-controls", username)
    return student_page(request, student, "student_controls", **page.context)


@for_staff
@require_safe
def game_fields(request: HttpRequest) -> HttpResponse:
    """The fields that follow the game just chosen."""
    context = {"form": GameForm.following(request.GET)}
    return render(request, "dashboards/_game_fields.html", context)


class _Page:
    def __init__(self, request: HttpRequest, target: SchoolClass | User, inherited: Settings):
        self.request, self.target, self.inherited = request, target, inherited
        self.action = request.POST.get("action")
        controls = controls_for(target)
        self.pin = combine([controls]).pin
        self.switches = ControlsForm(self._sent("save"), instance=controls, inherited=inherited)
        self.game_form = GameForm(self._sent("pin"), initial=vars(self.pin) if self.pin else {})

    def _sent(self, action: str) -> Any:
        return self.request.POST if self.action == action else None

    def save(self) -> bool:
        if self.switches.is_valid():
            self.switches.save()
            messages.success(self.request, _("Saved. The controls apply from the next match."))
        elif self.game_form.is_valid():
            pin_game(target=self.target, **self.game_form.choice)
            messages.success(self.request, _("Pinned. Play starts this game until you unpin it."))
        elif self.action == "unpin":
            unpin(target=self.target)
            messages.success(self.request, _("The game is unpinned."))
        else:
            return False
        return True

    @property
    def context(self) -> dict[str, Any]:
        return {
            "pin": self.pin,
            "class_pin": self.inherited.pin,
            "controls_form": self.switches,
            "game_form": self.game_form,
        }

"""Assigning sequences, and changing or removing assignments."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from dashboards.sequences import summaries
from dashboards.sequences.forms import AssignForm, AssignmentForm, refusals_on
from school.access import for_staff, signed_in
from school.pages.common import posted
from tutoring.models import Assignment
from tutoring.sequences import selectors, services
from tutoring.sequences.access import (
    access_assignment_to_change,
    visible_assignments,
)

# What the buttons under the warning about age send.
SKIP, ALLOW = "skip", "allow"


@for_staff
@require_safe
def assignments(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    rows = summaries.assignment_rows(user, visible_assignments(user))
    context = {
        "rows": [row for row in rows if row.assignment.is_in_force],
        "dormant": [row for row in rows if not row.assignment.is_in_force],
        "classes": summaries.classes_with_children(user),
    }
    return render(request, "dashboards/sequences/assignments.html", context)


@for_staff
def assign(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    services.add_ready_sequences(school=user.school)
    chosen = {name: request.GET.get(name) for name in ("sequence", "to", "child")}
    form = AssignForm(posted(request), user=user, initial=chosen)
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        sequence, answer = form.cleaned_data["sequence"], request.POST.get("too_young")
        too_young = selectors.too_young_for(sequence, selectors.students_of(form.target))
        if too_young and answer not in (SKIP, ALLOW):
            youngest = min(student.age for student in too_young)
            steps = enumerate(sequence.steps.all(), 1)
            context["too_young"] = too_young
            context["steps"] = [(n, step) for n, step in steps if step.min_age > youngest]
        else:
            with refusals_on(form):
                made = services.assign(
                    target=form.target,
                    above_age=answer == ALLOW,
                    keep_other_days=True,
                    **form.terms,
                )
                done = _("%(sequence)s is assigned to %(target)s.")
                messages.success(request, done % {"sequence": sequence, "target": form.target})
                _tell_of_running(request, made)
                return redirect("dashboards:assignments")
    return render(request, "dashboards/sequences/assign.html", context)


def _tell_of_running(request: HttpRequest, made: Assignment) -> None:
    for each in services.alike(made).exclude(pk=made.pk):
        if each.is_in_force and each.ends_on:
            text = _("It is already running there, and that assignment carries on until %(day)s.")
            messages.info(request, text % {"day": date_format(each.ends_on, _("j M Y"))})


@for_staff
def change_assignment(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access_assignment_to_change(signed_in(request), pk)
    initial = {name: getattr(assignment, name) for name in ("starts_on", "ends_on", "above_age")}
    form = AssignmentForm(posted(request), initial=initial)
    if form.is_valid():
        with refusals_on(form):
            services.change_assignment(assignment=assignment, **form.cleaned_data)
            messages.success(request, _("The assignment is saved."))
            return redirect("dashboards:assignments")
    context = {"assignment": assignment, "form": form}
    return render(request, "dashboards/sequences/assignment.html", context)


@for_staff
@require_POST
def unassign(request: HttpRequest, pk: int) -> HttpResponse:
    services.unassign(assignment=access_assignment_to_change(signed_in(request), pk))
    messages.success(request, _("The assignment is removed. Children keep their progress."))
    return redirect("dashboards:assignments")

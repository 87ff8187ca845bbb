"""Founding the first school, the checklist that follows, and the school's own details."""

from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from school.access import for_administrators, signed_in, visible_classes
from school.checklist import progress_of
from school.first_run import check_setup_code, create_first_school
from school.models import School
from school.pages.common import posted
from school.pages.forms import FirstAdministratorForm, SchoolForm


def set_up(request: HttpRequest, code: str) -> HttpResponse:
    check_setup_code(code)
    form = FirstAdministratorForm(posted(request))
    if not form.is_valid():
        return render(request, "school/set_up.html", {"form": form})
    administrator = form.save(commit=False)
    create_first_school(
        code=code,
        name=form.cleaned_data["school_name"],
        time_zone=form.cleaned_data["time_zone"],
        administrator=administrator,
        language=form.cleaned_data["language"],
    )
    login(request, administrator)
    return redirect("start")


@for_administrators
def checklist(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    context = {"progress": progress_of(user.school), "classes": visible_classes(user)}
    return render(request, "school/checklist.html", context)


@for_administrators
def details(request: HttpRequest) -> HttpResponse:
    # A copy, since a form writes even what it refuses on its instance.
    school = School.objects.get(pk=signed_in(request).school_id)
    form = SchoolForm(posted(request), instance=school)
    if not form.is_valid():
        return render(request, "school/details.html", {"form": form})
    form.save()
    messages.success(request, _("Saved."))
    return redirect("school:checklist")

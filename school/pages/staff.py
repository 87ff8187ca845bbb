from django.contrib import messages
from django.db.models import Prefetch
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from school import people
from school.access import (
    access_staff,
    for_administrators,
    signed_in,
    visible_classes,
    visible_staff,
)
from school.models import User
from school.pages.common import full_url, is_local_only, posted, showing_refusals
from school.pages.forms import StaffForm
from school.sign_in import links, throttle


def _current_staff(request: HttpRequest, pk: int) -> User:
    person = access_staff(signed_in(request), pk)
    if not person.is_active:
        raise Http404
    return person


@for_administrators
def staff_list(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    staff = (
        visible_staff(user)
        .filter(is_active=True)
        .select_related("password_link")
        .prefetch_related(Prefetch("classes_taught", visible_classes(user)))
    )
    context = {
        "staff": staff,
        "locked": throttle.locked_among(staff),
    }
    return render(request, "school/staff.html", context)


@for_administrators
def invite(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = StaffForm(posted(request), user=user)
    if not form.is_valid():
        return render(request, "school/staff_form.html", {"form": form})
    return _show_link(request, people.add_staff(school=user.school, by=user, **form.cleaned_data))


@require_POST
@for_administrators
def password_link(request: HttpRequest, pk: int) -> HttpResponse:
    return _show_link(request, _current_staff(request, pk))


def _show_link(request: HttpRequest, person: User) -> HttpResponse:
    context = {
        "person": person,
        "link": full_url(request, links.make_link(person=person, by=signed_in(request))),
        "days_valid": links.DAYS_VALID,
        "local_only": is_local_only(request),
    }
    return render(request, "school/password_link.html", context)


@for_administrators
def edit_staff(request: HttpRequest, pk: int) -> HttpResponse:
    user, person = signed_in(request), _current_staff(request, pk)
    initial = {
        "name": person.name,
        "role": person.role,
        "email": person.email,
        "classes": person.classes_taught.all(),
    }
    form = StaffForm(posted(request), user=user, initial=initial)
    if form.is_valid():
        with showing_refusals(request):
            people.edit_staff(person=person, by=user, **form.cleaned_data)
            messages.success(request, _("Saved."))
            stepped_down = person == user and not person.is_administrator
            return redirect("start" if stepped_down else "school:staff")
    return render(request, "school/staff_form.html", {"form": form, "person": person})


@require_POST
@for_administrators
def lift_lock(request: HttpRequest, pk: int) -> HttpResponse:
    person = _current_staff(request, pk)
    throttle.lift_lock(person=person)
    messages.success(request, _("%(name)s can try again now.") % {"name": person.name})
    return redirect("school:staff")

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.db import transaction
from django.db.models import Prefetch
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from school import codes, people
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
        "staff": [(person, _state(person)) for person in staff],
        "locked": throttle.locked_among(staff),
    }
    return render(request, "school/staff.html", context)


@for_administrators
def invite(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = StaffForm(posted(request), user=user)
    if not form.is_valid():
        # The page with the link has been reloaded.
        invited = visible_staff(user).filter(
            name=form.data.get("name", "").replace("\0", "").strip()
        )
        for person in invited.filter(last_login=None) if form.has_error("name") else ():
            if path := links.shown_again(person=person, browser_key=_browser_key(request)):
                messages.warning(request, _("%(name)s is invited already.") % {"name": person.name})
                return _show_link(request, person, path)
        return render(request, "school/staff_form.html", {"form": form})
    person = people.add_staff(school=user.school, by=user, **form.cleaned_data)
    return _show_link(request, person, _make_link(request, person))


@require_POST
@for_administrators
def password_link(request: HttpRequest, pk: int) -> HttpResponse:
    """The form says which password and link it means to replace, so a reload replaces nothing."""
    person = _current_staff(request, pk)
    with transaction.atomic():
        people.lock_school(person.school_id)
        person.refresh_from_db()
        path = links.shown_again(person=person, browser_key=_browser_key(request))
        is_current = request.POST.get("state", _state(person)) == _state(person)
        if is_current and (not path or "replace" in request.POST):
            links.withdraw_password(person=person)
            path = _make_link(request, person)
    if not path:
        text = _("The link for %(name)s has been used or replaced since. Nothing was changed.")
        messages.warning(request, text % {"name": person.name})
        return redirect("school:staff")
    if person == signed_in(request):
        update_session_auth_hash(request, person)
    return _show_link(request, person, path)


def _state(person: User) -> str:
    return codes.digest(person.get_session_auth_hash())[:16]


def _browser_key(request: HttpRequest) -> str:
    """The secret of its CSRF cookie, which is in no table or backup, and ends with the sign-in."""
    get_token(request)
    return str(request.META["CSRF_COOKIE"])


def _make_link(request: HttpRequest, person: User) -> str:
    return links.make_link(person=person, by=signed_in(request), browser_key=_browser_key(request))


def _show_link(request: HttpRequest, person: User, path: str) -> HttpResponse:
    context = {
        "person": person,
        "state": _state(person),
        "link": full_url(request, path),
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
        "language": person.language,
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

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from school import access, archive
from school.access import for_administrators, for_staff, signed_in
from school.pages.children import current_child, to_class_of
from school.pages.common import showing_refusals


@for_staff
def archive_list(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    children = access.restorable_students(user).order_by("-archived_on", "name", "pk")
    context = {
        "classes": access.visible_classes(user, archived=True),
        "page": Paginator(children, 100).get_page(request.GET.get("page")),
        "staff": access.visible_staff(user).filter(is_active=False),
    }
    return render(request, "school/archive.html", context)


def _archived(request: HttpRequest, name: str) -> HttpResponse:
    messages.success(request, _("Archived %(name)s. Nothing was deleted.") % {"name": name})
    return redirect("school:archive")


def _say_restored(request: HttpRequest, name: str) -> None:
    messages.success(request, _("Restored %(name)s.") % {"name": name})


@require_POST
@for_staff
def archive_child(request: HttpRequest, username: str) -> HttpResponse:
    user, child = signed_in(request), current_child(request, username)
    if child.classes.exclude(pk__in=access.visible_classes(user)).exists():
        text = _("This child is in another teacher’s class too. Untick yours instead.")
        messages.error(request, text)
        return redirect("school:child", username)
    archive.archive_person(person=child, by=user)
    return _archived(request, child.name)


@require_POST
@for_staff
def restore_child(request: HttpRequest, username: str) -> HttpResponse:
    user = signed_in(request)
    child = access.access_restorable_student(user, username)
    archive.restore_person(person=child, by=user)
    _say_restored(request, child.name)
    if child.classes.exists():
        return to_class_of(request, child)
    messages.warning(request, _("Their class has gone. Choose another."))
    return redirect("school:child", username)


@require_POST
@for_staff
def archive_class(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    school_class = access.access_class(user, pk)
    archive.archive_class(school_class=school_class, by=user)
    return _archived(request, school_class.name)


@require_POST
@for_staff
def restore_class(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    school_class = get_object_or_404(access.visible_classes(user, archived=True), pk=pk)
    old_name = school_class.name
    away = archive.restore_class(school_class=school_class, by=user)
    _say_restored(request, school_class.name)
    if school_class.name != old_name:
        text = _("Another class is now called %(name)s, so this one has a number.")
        messages.warning(request, text % {"name": old_name})
    if away:
        text = ngettext(
            "%(count)d of its children is in another class now. An administrator can add them.",
            "%(count)d of its children are in other classes now. An administrator can add them.",
            away,
        )
        messages.warning(request, text % {"count": away})
    return redirect("school:class", pk)


@require_POST
@for_administrators
def archive_staff(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    person = access.access_staff(user, pk)
    with showing_refusals(request):
        archive.archive_person(person=person, by=user)
        return redirect("start") if person == user else _archived(request, person.name)
    return redirect("school:staff")


@require_POST
@for_administrators
def restore_staff(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    person = access.access_staff(user, pk)
    archive.restore_person(person=person, by=user)
    _say_restored(request, person.name)
    return redirect("school:staff")

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from school import classes
from school.access import (
    access_class,
    current_students,
    for_staff,
    signed_in,
    visible_classes,
)
from school.doubles import possible_doubles
from school.models import SchoolClass, User
from school.pages.common import full_url, is_local_only, posted
from school.pages.forms import ClassForm, NewChildForm
from school.people import add_child
from school.sign_in.throttle import locked_among


@for_staff
def class_list(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    rows = visible_classes(user).annotate(size=Count("students")).prefetch_related("teachers")
    context = {
        "classes": rows.order_by("name", "pk"),
        "classless": current_students(user).filter(classes=None),
        "doubles": possible_doubles(user),
    }
    return render(request, "school/classes.html", context)


@for_staff
def new_class(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    initial = {"teachers": [] if user.is_administrator else [user]}
    form = ClassForm(posted(request), user=user, initial=initial)
    if not form.is_valid():
        return render(request, "school/class_form.html", {"form": form})
    return _show(user, classes.add_class(school=user.school, **form.cleaned_data))


@for_staff
def edit_class(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    school_class = access_class(user, pk)
    initial = {
        "name": school_class.name,
        "grade": school_class.grade,
        "language": school_class.language,
        "teachers": school_class.teachers.all(),
    }
    form = ClassForm(posted(request), user=user, initial=initial)
    if not form.is_valid():
        context = {"form": form, "school_class": school_class}
        return render(request, "school/class_form.html", context)
    classes.edit_class(school_class=school_class, **form.cleaned_data)
    messages.success(request, _("Saved."))
    return _show(user, school_class)


def _show(user: User, school_class: SchoolClass) -> HttpResponse:
    """A teacher may just have handed the class to a colleague."""
    if visible_classes(user).contains(school_class):
        return redirect("school:class", school_class.pk)
    return redirect("school:classes")


@for_staff
def children(request: HttpRequest, pk: int) -> HttpResponse:
    school_class = access_class(signed_in(request), pk)
    form = NewChildForm(posted(request), school_class=school_class)
    if form.is_valid():
        child = add_child(school_class=school_class, **form.cleaned_data)
        _announce(request, child, school_class)
        return redirect("school:class", pk)
    members = list(school_class.students.all())
    context = {
        "school_class": school_class,
        "children": members,
        "locked": locked_among(members),
        "form": form,
        "link": full_url(request, reverse("school:names", args=[school_class.code])),
        "local_only": is_local_only(request),
    }
    return render(request, "school/class.html", context)


def _announce(request: HttpRequest, child: User, school_class: SchoolClass) -> None:
    words = {"name": child.name, "animal": child.get_animal_display()}
    if school_class.students.filter(name__iexact=child.name).count() > 1:
        text = _("Added another %(name)s. Tell them apart by animal: this one’s is %(animal)s.")
        messages.warning(request, text % words)
    else:
        messages.success(request, _("Added %(name)s, whose animal is %(animal)s.") % words)


@require_POST
@for_staff
def change_code(request: HttpRequest, pk: int) -> HttpResponse:
    classes.change_code(school_class=access_class(signed_in(request), pk))
    messages.success(request, _("The old code no longer works. Open the new link on each tablet."))
    return redirect("school:class", pk)

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from school import people
from school.access import access_student, for_staff, signed_in, visible_classes
from school.models import User
from school.pages.common import posted
from school.pages.forms import ChildForm
from school.sign_in import pictures, throttle


def current_child(request: HttpRequest, username: str) -> User:
    child = access_student(signed_in(request), username)
    if not child.is_active:
        raise Http404
    return child


def to_class_of(request: HttpRequest, child: User) -> HttpResponse:
    school_class = visible_classes(signed_in(request)).filter(students=child).first()
    return redirect("school:class", school_class.pk) if school_class else redirect("school:classes")


@for_staff
def edit_child(request: HttpRequest, username: str) -> HttpResponse:
    child = current_child(request, username)
    form = ChildForm(posted(request), user=signed_in(request), child=child)
    if not form.is_valid():
        context = {
            "form": form,
            "child": child,
            "classes": form.initial["classes"],
            "locked": throttle.locked_among([child]),
        }
        return render(request, "school/child.html", context)
    people.edit_child(child=child, **form.cleaned_data)
    messages.success(request, _("Saved."))
    if child.animal != form.cleaned_data["animal"]:
        text = _("That animal is taken in the new class, so %(name)s now has %(animal)s.")
        messages.warning(request, text % {"name": child.name, "animal": child.get_animal_display()})
    return to_class_of(request, child)


@require_POST
@for_staff
def reset_pictures(request: HttpRequest, username: str) -> HttpResponse:
    pictures.reset_pictures(child=current_child(request, username))
    messages.success(request, _("These are the new pictures. The card’s QR code still works."))
    return redirect("school:child", username)


@require_POST
@for_staff
def replace_card(request: HttpRequest, username: str) -> HttpResponse:
    pictures.replace_card(child=current_child(request, username))
    messages.success(request, _("The old card and its pictures no longer work. Print this one."))
    return redirect("school:child-card", username)


@require_POST
@for_staff
def lift_lock(request: HttpRequest, username: str) -> HttpResponse:
    child = current_child(request, username)
    throttle.lift_lock(person=child)
    messages.success(request, _("%(name)s can try again now.") % {"name": child.name})
    return to_class_of(request, child)

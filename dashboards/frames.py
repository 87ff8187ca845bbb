"""What every page about a class or a child needs, beside its own figures."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from analytics.selectors import backlog
from school.access import signed_in, visible_classes
from school.models import SchoolClass, User

# A stopped worker shows in the latest play. Looking through a year of it would slow every page.
LATEST_SEATS = 500


def class_page(
    request: HttpRequest, school_class: SchoolClass, template: str, **context: Any
) -> HttpResponse:
    behind = backlog(school_class.students.all(), latest=LATEST_SEATS)
    context |= {"school_class": school_class, "backlog": behind}
    return render(request, f"dashboards/{template}.html", context)


def student_page(
    request: HttpRequest, student: User, template: str, **context: Any
) -> HttpResponse:
    context |= {
        "student": student,
        "classes": visible_classes(signed_in(request)).filter(students=student),
        "backlog": backlog([student]),
    }
    return render(request, f"dashboards/{template}.html", context)


def go_back(request: HttpRequest, name: str, *args: object) -> HttpResponse:
    """After an action, return to the page whose form sent it, or else to the named one."""
    page = request.POST.get("next", "")
    if page.startswith("/") and url_has_allowed_host_and_scheme(page, allowed_hosts=None):
        return redirect(page)
    return redirect(name, *args)

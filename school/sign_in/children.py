"""The pages on which a child signs in."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.contrib.auth import login, logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from school import codes
from school.languages import language_of, language_of_class
from school.models import SchoolClass, User
from school.sign_in import devices
from school.sign_in.errors import SignInError, WaitError, WrongPicturesError
from school.sign_in.pictures import check_pictures, holder_of_card
from school.sign_in.throttle import wait_of

P = ParamSpec("P")


def behind_class_code(
    view: Callable[Concatenate[HttpRequest, SchoolClass, P], HttpResponse],
) -> Callable[..., HttpResponse]:
    """Open a page to whoever has the class's code, and have the device remember the class."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, code: str, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            school_class = devices.find_class(request, code)
        except WaitError as error:
            response = _ask_for_code(request, str(error), status=429)
            response["Refresh"] = error.seconds
            return response
        if school_class is None:
            problem = _("No class has that code. It may have been changed: ask your teacher.")
            response = _ask_for_code(request, problem, status=404)
            if codes.tidy_code(code) == devices.remembered_code(request):
                devices.forget_class(response)
            return response
        if isinstance(request.user, User) and not request.user.is_student:
            # Otherwise the teacher's pages would be one tap of the back button away.
            return render(request, "school/sign_in/hand_over.html", {"school_class": school_class})
        translation.activate(language_of_class(school_class))
        response = view(request, school_class, *args, **kwargs)
        devices.remember_class(response, school_class)
        return response

    return guarded


def _ask_for_code(request: HttpRequest, problem: str = "", status: int = 200) -> HttpResponse:
    return render(request, "school/sign_in/code.html", {"problem": problem}, status=status)


@never_cache
def enter_code(request: HttpRequest) -> HttpResponse:
    code = codes.tidy_code(request.GET.get("code", "")[:40])
    return redirect("school:names", code) if code else _ask_for_code(request)


@behind_class_code
def names(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    # This page looks as if nobody is signed in, so nobody may be.
    if request.user.is_authenticated:
        logout(request)
    children = school_class.students.filter(is_active=True)
    context = {"school_class": school_class, "children": children}
    return render(request, "school/sign_in/names.html", context)


@behind_class_code
def pictures(request: HttpRequest, school_class: SchoolClass, pk: int) -> HttpResponse:
    child = school_class.students.filter(pk=pk, is_active=True).first()
    if child is None:
        return redirect("school:names", school_class.code)
    if request.method == "POST":
        try:
            check_pictures(child, request.POST)
        except SignInError:
            # A redirect, so that going back or reloading does not count as another try.
            return redirect(f"{request.path}?again")
        login(request, child)
        return redirect("start")
    if request.user.is_authenticated:
        # A slip onto the back button must not cost the child their sign-in.
        return redirect("start") if request.user == child else names(request, school_class.code)
    translation.activate(language_of(child))
    error = wait_of(child) or (WrongPicturesError() if "again" in request.GET else None)
    context = {"school_class": school_class, "child": child, "error": error}
    return render(request, "school/sign_in/pictures.html", context)


@never_cache
def card(request: HttpRequest) -> HttpResponse:
    """A card's secret follows a # in its address, which keeps it out of logs. The page posts it."""
    if request.method != "POST":
        return render(request, "school/sign_in/card.html")
    child = holder_of_card(request.POST.get("secret", ""))
    if child is None:
        logout(request)
        return render(request, "school/sign_in/card.html", {"unknown": True}, status=404)
    login(request, child)
    return redirect("start")

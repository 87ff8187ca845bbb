"""Who may see what. Every class or child that a request names is fetched here.

What a person may not see is a 404, exactly as if it did not exist.
"""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.contrib.auth.views import redirect_to_login
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django_htmx.http import HttpResponseClientRedirect
from rest_framework.request import Request

from school.models import ApiToken, Role, SchoolClass, User
from school.sign_in.devices import names_url

P = ParamSpec("P")
View = Callable[Concatenate[HttpRequest, P], HttpResponseBase]


def signed_in(request: HttpRequest | Request) -> User:
    """The person behind a request that has already passed a sign-in check."""
    if not isinstance(request.user, User):
        raise Http404
    return request.user


def for_roles(*roles: Role) -> Callable[[View[P]], View[P]]:
    """Open a page to these roles only. It is never cached, and shows the school's own time."""

    def decorate(view: View[P]) -> View[P]:
        @wraps(view)
        def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
            user = request.user
            if not isinstance(user, User):
                return to_sign_in(request, for_children=Role.STUDENT in roles)
            if user.role not in roles:
                raise Http404
            with timezone.override(user.school.zone):
                response = view(request, *args, **kwargs)
            add_never_cache_headers(response)
            return response

        return guarded

    return decorate


def to_sign_in(request: HttpRequest, *, for_children: bool) -> HttpResponse:
    """On a device that has a class, a page for children leads to that class's names."""
    # htmx would follow a redirect and put the sign-in page inside the part that it refreshes.
    if request.headers.get("HX-Request"):
        return HttpResponseClientRedirect("/")
    if for_children and (url := names_url(request)):
        return redirect(url)
    return redirect_to_login(request.get_full_path())


for_students = for_roles(Role.STUDENT)
for_staff = for_roles(Role.TEACHER, Role.ADMINISTRATOR)
for_administrators = for_roles(Role.ADMINISTRATOR)
for_everyone = for_roles(*Role)


def visible_classes(user: User, *, archived: bool = False) -> QuerySet[SchoolClass]:
    """The classes whose records `user` may read: a teacher's own, or all of an administrator's."""
    classes = SchoolClass.objects.filter(school_id=user.school_id, archived_on__isnull=not archived)
    if user.is_administrator:
        return classes
    return classes.none() if user.is_student else classes.filter(teachers=user)


def visible_students(user: User) -> QuerySet[User]:
    """The children whose records `user` may read. For a child that is only themself.

    An administrator's include archived children, whose records wait to be exported or erased.
    """
    students = User.objects.filter(school_id=user.school_id, role=Role.STUDENT)
    if user.is_administrator:
        return students
    if user.is_student:
        return students.filter(pk=user.pk)
    return students.filter(pk__in=User.objects.filter(classes__teachers=user).values("pk"))


def current_students(user: User) -> QuerySet[User]:
    return visible_students(user).filter(is_active=True)


def classmates(student: User) -> QuerySet[User]:
    """The children with whom `student` may share a table."""
    sharing = User.objects.filter(classes__students=student).values("pk")
    return User.objects.filter(pk__in=sharing, is_active=True).exclude(pk=student.pk)


def access_class(user: User, pk: int) -> SchoolClass:
    return get_object_or_404(visible_classes(user), pk=pk)


def access_student(user: User, username: str) -> User:
    return _named(visible_students(user), username)


def access_restorable_student(user: User, username: str) -> User:
    return _named(restorable_students(user), username)


def _named(people: QuerySet[User], username: str) -> User:
    # An address can hold a NUL, which PostgreSQL refuses to look for.
    if "\0" in username:
        raise Http404
    return get_object_or_404(people, username=username)


def visible_staff(user: User) -> QuerySet[User]:
    """The staff whose accounts `user` may manage, archived ones included."""
    staff = User.objects.filter(school_id=user.school_id).exclude(role=Role.STUDENT)
    return staff if user.is_administrator else staff.none()


def access_staff(user: User, pk: int) -> User:
    return get_object_or_404(visible_staff(user), pk=pk)


def restorable_students(user: User) -> QuerySet[User]:
    """Archived children: the school's, or those who would return to a class of this teacher's."""
    archived = User.objects.filter(school_id=user.school_id, role=Role.STUDENT, is_active=False)
    if user.is_administrator:
        return archived
    return archived.filter(former_classes__in=visible_classes(user)).distinct()


def visible_tokens(user: User) -> QuerySet[ApiToken]:
    """The API tokens that `user` may list and revoke: their own, or the school's."""
    tokens = ApiToken.objects.select_related("user")
    if user.is_administrator:
        return tokens.filter(user__school_id=user.school_id)
    return tokens.filter(user=user)

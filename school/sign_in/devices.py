"""What is known of a device before anyone signs in on it: its class, and its wrong tries."""

import ipaddress
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.urls import reverse

from school import codes
from school.models import SchoolClass
from school.sign_in.errors import WaitError
from school.sign_in.throttle import ADDRESS, DEVICE, Tries

CLASS_COOKIE = "class"


def remember_class(response: HttpResponse, school_class: SchoolClass) -> None:
    response.set_signed_cookie(
        CLASS_COOKIE,
        school_class.code,
        max_age=timedelta(days=365),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def forget_class(response: HttpResponse) -> None:
    response.delete_cookie(CLASS_COOKIE, samesite="Lax")


def remembered_code(request: HttpRequest) -> str | None:
    return request.get_signed_cookie(CLASS_COOKIE, default=None)


def names_url(request: HttpRequest) -> str | None:
    """Where this device's class sign in, if it has a class."""
    code = remembered_code(request)
    return reverse("school:names", args=[code]) if code else None


def find_class(request: HttpRequest, typed: str) -> SchoolClass | None:
    """The live class with this code. Raises WaitError after too many unknown codes."""
    code = codes.tidy_code(typed)
    found = SchoolClass.objects.filter(code=code, archived_on=None).first()
    # A remembered code is no guess, so a class's own tablets work whatever others are trying.
    if code == remembered_code(request):
        return found
    guessers = [_device_tries(request), address_tries(request)]
    for tries in guessers:
        tries.check()
    if found is None:
        for tries in guessers:
            with suppress(WaitError):
                tries.count()
    return found


def _device_tries(request: HttpRequest) -> Tries:
    # The CSRF cookie already tells one browser from another, which saves setting a second one.
    get_token(request)
    return Tries(DEVICE, request.META["CSRF_COOKIE"])


def address_tries(request: HttpRequest) -> Tries:
    text = request.META.get("REMOTE_ADDR", "")
    if settings.SECURE_PROXY_SSL_HEADER:
        # The proxy adds the last address. Any before it are the sender's own word.
        text = request.headers.get("X-Forwarded-For", text).rpartition(",")[2].strip()
    with suppress(ValueError):
        address = ipaddress.IPv6Address(text)
        # One IPv6 connection comes with a whole /64 of addresses.
        text = str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return Tries(ADDRESS, text)

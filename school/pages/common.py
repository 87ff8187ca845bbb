from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, QueryDict
from django.http.request import split_domain_port

from school.people import RefusedError


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


@contextmanager
def showing_refusals(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except RefusedError as error:
        messages.error(request, str(error))


def full_url(request: HttpRequest, path: str) -> str:
    """An address for another device to open."""
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)


def is_local_only(request: HttpRequest) -> bool:
    """Whether `full_url` gives addresses that work on this machine alone."""
    host, _port = split_domain_port(request.get_host())
    is_loopback = host in ("localhost", "[::1]", "0.0.0.0") or host.startswith("127.")
    return is_loopback and not settings.SITE_URL

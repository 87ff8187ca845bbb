"""Django's own refusals, worded for people on a page and as JSON in the API."""

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.defaults import page_not_found


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    cause = cause_of(exception)
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": cause}, status=400)
    # With no request, as a context processor could meet the same fault again.
    return HttpResponse(render_to_string("400.html", {"cause": cause}), status=400)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": _("Not found.")}, status=404)
    return page_not_found(request, exception)


def cause_of(error: Exception) -> str:
    if isinstance(error, RequestDataTooBig):
        size = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024
        return _("The request is larger than %(size)d KB.") % {"size": size}
    if isinstance(error, TooManyFieldsSent):
        most = settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
        return _("The request has more than %(most)d fields.") % {"most": most}
    if isinstance(error, TooManyFilesSent):
        most = settings.DATA_UPLOAD_MAX_NUMBER_FILES
        return _("The request has more than %(most)d files. Zip them.") % {"most": most}
    return _("The request is malformed, or is for a host name that this site does not answer to.")

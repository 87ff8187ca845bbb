"""What holds for every request's body, before any of the site's own code reads it."""

import io
import re
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse

from flipsum.serving.refusals import bad_request

# Forms and JSON are UTF-8. Django would use any codec that a header names, even zlib or rot13.
_CODEC = re.compile(r";(\s*charset\s*|[^;,=*]*\*[^;,=]*)=[^;,]*", re.IGNORECASE)


class MeasuredRequest(WSGIRequest):
    def __init__(self, environ: dict[str, Any]) -> None:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        length = environ.get("CONTENT_LENGTH", "")
        self.is_chunked = not length and "HTTP_TRANSFER_ENCODING" in environ
        if self.is_chunked:
            # Django takes a body with no stated length for an empty one.
            body = environ["wsgi.input"].read(limit + 1)
            length = environ["CONTENT_LENGTH"] = str(len(body))
            environ["wsgi.input"] = io.BytesIO(body)
        self.is_large = length.isdecimal() and int(length) > limit
        for name in environ.keys() & {"CONTENT_TYPE", "HTTP_ACCEPT"}:
            environ[name] = _CODEC.sub("", environ[name])
        super().__init__(environ)


class BoundedHandler(WSGIHandler):
    """Django's own limit leaves out attached files, which it would write to disk for any page."""

    request_class = MeasuredRequest

    def get_response(self, request: HttpRequest) -> HttpResponseBase:
        if isinstance(request, MeasuredRequest) and request.is_large and not _is_upload(request):
            return bad_request(request, RequestDataTooBig())
        return super().get_response(request)


def _is_upload(request: MeasuredRequest) -> bool:
    """That page has a limit of its own. Of a chunked body, only the start has been kept."""
    return request.path_info == reverse("school:import") and not request.is_chunked

"""JSON bodies and pages of lists for the API, within the stated limits."""

import json
from collections.abc import Mapping
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.core.paginator import Paginator
from django.utils.translation import gettext as _
from rest_framework.exceptions import ParseError
from rest_framework.pagination import PageNumberPagination
from rest_framework.parsers import JSONParser
from rest_framework.request import Request
from rest_framework.response import Response

from flipsum.serving.refusals import cause_of


class BoundedJSONParser(JSONParser):
    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        try:
            data = super().parse(stream, media_type, parser_context)
        except RecursionError:
            raise _too_deep() from None
        if _is_deeper(data, settings.MAX_JSON_DEPTH):
            raise _too_deep()
        try:
            # JSON can spell half a surrogate pair, which no reply or database could then hold.
            json.dumps(data, ensure_ascii=False).encode()
        except UnicodeEncodeError:
            raise ParseError(_("The JSON holds text that is not valid Unicode.")) from None
        return data


class NumberedPages(PageNumberPagination):
    def get_page_number(self, request: Request, paginator: Paginator[Any]) -> str:
        """Anything but one number is a 404. The framework takes "last", "" and the last of many."""
        return ",".join(request.query_params.getlist(self.page_query_param, ["1"]))


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    # Not at the top: importing the framework's views loads this module's parser.
    from rest_framework.views import exception_handler

    if isinstance(error, RequestDataTooBig):
        error = ParseError(cause_of(error))
    return exception_handler(error, context)


def _too_deep() -> ParseError:
    return ParseError(
        _("The JSON is nested more than %(depth)d deep.") % {"depth": settings.MAX_JSON_DEPTH}
    )


def _is_deeper(value: object, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inside = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(_is_deeper(item, depth - 1) for item in inside)

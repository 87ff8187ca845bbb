"""The API speaks JSON, and nearly every request asks for just that."""

from collections.abc import Iterable
from typing import Any

from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request


class QuickNegotiation(DefaultContentNegotiation):
    """Gives the framework's own answer without parsing the usual Accept headers."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> Any:
        first, *_ = renderers = list(renderers)
        is_usual = request.META.get("HTTP_ACCEPT", "*/*") in ("*/*", first.media_type)
        if is_usual and not format_suffix and not request.META.get("QUERY_STRING"):
            return first, first.media_type
        return super().select_renderer(request, renderers, format_suffix)

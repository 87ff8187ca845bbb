"""Log lines that say where something failed, and hold no secret and no child's name."""

import copy
import logging
import traceback
from collections.abc import Iterator
from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest

# These speak of the machine. The message of any other error can quote a value: a name, say.
SAFE_TO_LOG = (OSError, OperationalError, InterfaceError)


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record = copy.copy(record)
        record.exc_text = None
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest):
            # The route, as the address itself can hold a username, a class code or a link's secret.
            route = request.resolver_match.route if request.resolver_match else "(no route)"
            status = getattr(record, "status_code", "")
            record.msg, record.args = "%s %s /%s", (status, request.method, route)
            if isinstance(status, int) and status < 500:
                record.exc_info = None
        elif record.name == "celery.app.trace" and isinstance(record.args, dict):
            record.msg, record.args = "The job %s failed.", (record.args.get("name"),)
        elif record.name == "django.dispatch" and isinstance(record.args, tuple):
            # Django's own line quotes the error's message.
            record.msg, record.args = "The receiver %s failed.", record.args[:1]
        elif record.name == "celery.beat" and record.exc_info:
            # It would print its whole stack twice, every few seconds, while the broker is down.
            record.msg, record.args = "Beat cannot send a job: %s", (record.exc_info[1],)
            record.exc_info = None
        return super().format(record)

    def formatException(self, ei: Any) -> str:  # noqa: N802
        return "\nwhich led to\n".join(map(_describe, reversed(list(_chain(ei[1])))))


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)


def _describe(error: BaseException) -> str:
    message = f": {error}" if isinstance(error, SAFE_TO_LOG) else ""
    return "".join(traceback.format_tb(error.__traceback__)) + type(error).__qualname__ + message

from django.conf import settings
from django.http import HttpRequest
from django.middleware.locale import LocaleMiddleware
from django.utils import translation

from school.languages import language_of
from school.models import User


class LanguageMiddleware(LocaleMiddleware):
    """The language of whoever is signed in, or else the browser's. Programs always get English."""

    def process_request(self, request: HttpRequest) -> None:
        if request.path.startswith("/api/") and not request.path.endswith("/docs/"):
            translation.activate(settings.LANGUAGE_CODE)
            return
        # First, for the error page if the database cannot say who is signed in.
        super().process_request(request)
        if isinstance(request.user, User):
            translation.activate(language_of(request.user))

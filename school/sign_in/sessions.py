"""Sessions that end when nobody has touched the screen for a while.

Pages poll by themselves, so a request is no sign of a person. static/js/signed-in.js reports real
taps, and signs out on time; the expiry here is for a tablet that was shut or lost its connection.
"""

from typing import Any

from django.conf import settings
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.http import HttpRequest

from school.models import User

# The page reports about once a minute.
GRACE_SECONDS = 120


class SessionStore(db.SessionStore):
    @property
    def idle_seconds(self) -> int:
        minutes = settings.CHILD_IDLE_MINUTES if self.get("child") else settings.STAFF_IDLE_MINUTES
        return 60 * minutes

    def get_session_cookie_age(self) -> int:
        return self.idle_seconds + GRACE_SECONDS

    def touch(self) -> None:
        """Put the expiry off. Saving the whole session could undo a request running beside this."""
        Session.objects.filter(pk=self.session_key).update(expire_date=self.get_expiry_date())


def note_role(request: HttpRequest, user: User, **signal: Any) -> None:
    request.session["child"] = user.is_student

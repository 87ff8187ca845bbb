"""Which seats a device may play: its own child's, and those of guests who signed in on it.

A guest is never the session's user, so their sign-in opens one seat of one match and nothing else.
"""

from collections.abc import Iterable
from uuid import UUID

from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest

from games.models import Match, Seat
from games.selectors import seats_held
from school.access import signed_in
from school.models import User

SESSION_KEY = "guests"
MATCHES_KEPT = 5


def admit_guests(session: SessionBase, match: Match, guests: Iterable[User]) -> None:
    """Let this device play for `guests`, who have just proved who they are."""
    admitted = [*session.get(SESSION_KEY, []), [str(match.pk), [guest.pk for guest in guests]]]
    session[SESSION_KEY] = admitted[-MATCHES_KEPT:]


def seats_here(request: HttpRequest, match_id: UUID) -> list[Seat]:
    """The seats of this match that are signed in on this device, in order. None is a 404."""
    guests = dict(request.session.get(SESSION_KEY, [])).get(str(match_id), [])
    return seats_held(match_id, [signed_in(request).pk, *guests])

"""Which seats a device may play: its own child's, and those of guests who signed in on it.

A guest is never the session's user, so their sign-in opens one seat of one match and nothing else.
"""

from collections.abc import Iterable
from uuid import UUID

from django.contrib.sessions.backends.base import SessionBase
from django.http import Http404, HttpRequest

from games.models import Match, Seat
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
    seats = list(
        Seat.objects.filter(
            match_id=match_id, player__in=[signed_in(request).pk, *guests], player__is_active=True
        ).select_related("match", "player")
    )
    if not seats:
        raise Http404
    for seat in seats:
        # One instance, so that a move made through any of the seats shows in them all.
        seat.match = seats[0].match
    return seats

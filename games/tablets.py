"""Which seats a device may play: its own child's, and those of guests who signed in on it.

A guest is never the session's user, so their sign-in opens one seat of one match and nothing else.
"""

from collections.abc import Iterable, Sequence
from uuid import UUID

from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest

from games.models import Match, Seat
from games.selectors import seats_held
from school.access import signed_in
from school.models import User

SESSION_KEY = "guests"
MAX_MATCHES = 5


def admit_guests(session: SessionBase, match: Match, guests: Iterable[User]) -> None:
    """Let this device play for `guests` too, who have just proved who they are."""
    admitted = dict(session.get(SESSION_KEY, []))
    pks = {*admitted.pop(str(match.pk), []), *(guest.pk for guest in guests)}
    session[SESSION_KEY] = [*admitted.items(), (str(match.pk), sorted(pks))][-MAX_MATCHES:]


def readmit_guest(session: SessionBase, seat: Seat) -> None:
    """As `admit_guests`, for a child in mid-match, who may have moved to their own tablet."""
    assert seat.player is not None
    admit_guests(session, seat.match, [seat.player])
    if seat.has_moved_tablets:
        seat.guest_of = None
        seat.save(update_fields=["guest_of"])


def seats_here(request: HttpRequest, match_id: UUID) -> list[Seat]:
    """The seats of this match that are signed in on this device, in order. None is a 404."""
    guests = dict(request.session.get(SESSION_KEY, [])).get(str(match_id), [])
    host = signed_in(request).pk
    seats = seats_held(match_id, [host, *guests])
    return [seat for seat in seats if seat.player_id == host or not seat.has_moved_tablets]


def note_tablet(host: User, here: Sequence[Seat]) -> None:
    """Record that these seats, and no others, are played on the device that `host` is using."""
    own = next(seat.number for seat in here if seat.player_id == host.pk)
    numbers = {seat.number for seat in here}
    for seat in here[0].match.seated:
        if seat.number in numbers or seat.guest_of in numbers:
            # A host who was a guest elsewhere names their own seat: see `has_moved_tablets`.
            was_never_guest = seat.number == own and seat.guest_of is None
            guest_of = own if seat.number in numbers and not was_never_guest else None
            if seat.guest_of != guest_of:
                seat.guest_of = guest_of
                seat.save(update_fields=["guest_of"])


def friends_to_sign_in(here: Sequence[Seat]) -> list[Seat]:
    """Those who last shared a tablet with the children `here`, and are not signed in on it."""
    match = here[0].match
    if match.is_over or not any(seat.is_taken for seat in here):
        return []
    devices = {seat.device for seat in here}
    return [
        seat for seat in friends_elsewhere(here) if seat.device in devices and not seat.is_computer
    ]


def friends_elsewhere(here: Sequence[Seat]) -> list[Seat]:
    """The other children who have a seat at the match."""
    return [
        seat
        for seat in here[0].match.seated
        if seat.is_taken and seat not in here and seat.player and seat.player.is_active
    ]

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from games.lessons import MAX_PAUSE, called_to, is_screen_paused
from games.live.notices import notices_for
from games.live.presence import arrive, is_open
from games.live.screens import Screen, stream_url
from games.models import Seat
from games.selectors import access_match
from games.services import return_to_seat
from games.table.views import SEEN
from games.tablets import friends_to_sign_in, note_tablet, seats_here
from school.access import for_everyone, signed_in
from school.sign_in.sessions import SessionStore


@for_everyone
@require_POST
def check_in(request: HttpRequest, match_id: UUID | None = None) -> HttpResponse:
    """Note that this screen is open, and tell it what the lesson asks and where to listen."""
    user = signed_in(request)
    if not user.is_student:
        if match_id is None:
            raise Http404
        return JsonResponse({"stream": stream_url(Screen(match=access_match(user, match_id).pk))})

    seats = seats_here(request, match_id) if match_id else []
    has_returned = bool(seats) and _take_seats(request, seats)
    screen = Screen(user.pk, match_id, tuple(seat.pk for seat in seats))
    # The counter is read first, so that a change during this request is heard on the stream.
    presence = arrive(screen)
    table = called_to(user)
    here = [seats[0].match.seated[seat.number] for seat in seats]
    is_paused = is_screen_paused(user, here[0].match if here else None)
    if is_paused and isinstance(request.session, SessionStore):
        request.session.touch(extra=MAX_PAUSE)
    response = JsonResponse(
        {
            "stream": stream_url(screen),
            "lesson": presence.lesson,
            "paused": is_paused,
            "go": table and reverse("games:table", args=[table]),
            **(_seating(here) if here else {}),
        }
    )
    if has_returned:
        # The table would tell the computer's moves as the child's own.
        path = reverse("games:table", args=[match_id])
        response.set_cookie(SEEN, str(here[0].match.version), path=path, samesite="Lax")
    return response


def _take_seats(request: HttpRequest, seats: list[Seat]) -> bool:
    """Says whether a child here has got their seat back from the computer."""
    if not friends_to_sign_in(seats):
        note_tablet(signed_in(request), seats)
    # A screen that has been open all along is no sign that its child has returned.
    is_routine = "routine" in request.POST
    away = [seat for seat in seats if seat.is_away and not (is_routine and is_open(seat.seen_at))]
    for seat in away:
        return_to_seat(match=seats[0].match, seat=seat.number)
    return bool(away)


def _seating(here: list[Seat]) -> dict[str, Any]:
    computers = [seat.number for seat in here[0].match.seated if seat.is_computer]
    return {"computers": computers, "notices": notices_for(here)}

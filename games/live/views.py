from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from games.lessons import called_to, is_held
from games.live.presence import arrive
from games.live.screens import Screen, stream_url
from games.selectors import access_match
from games.tablets import seats_here
from school.access import for_everyone, signed_in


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
    screen = Screen(user.pk, match_id, tuple(seat.pk for seat in seats))
    # The counter is read first, so that a change during this request is heard on the stream.
    presence = arrive(screen)
    table = called_to(user)
    return JsonResponse(
        {
            "stream": stream_url(screen),
            "lesson": presence.lesson,
            "paused": is_held(user, seats[0].match if seats else None),
            "go": table and reverse("games:table", args=[table]),
        }
    )

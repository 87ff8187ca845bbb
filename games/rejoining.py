"""Bringing friends back to a shared tablet, to carry on with a match."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games import services, tablets
from games.descriptions import DESCRIPTIONS
from school.access import for_students, signed_in
from school.sign_in.errors import SignInError
from school.sign_in.pictures import check_pictures
from school.sign_in.throttle import wait_of


@for_students
def friends(request: HttpRequest, match_id: UUID) -> HttpResponse:
    """Ask for those who were sharing the tablet. A POST goes on without them."""
    here = tablets.seats_here(request, match_id)
    match, missing = here[0].match, tablets.friends_to_sign_in(here)
    if missing and request.method != "POST":
        context = {
            "match": match,
            "game": DESCRIPTIONS[match.game],
            "here": [seat for seat in here if seat.is_taken],
            "missing": missing,
            "sound": any(seat.has_sound for seat in here),
        }
        return render(request, "games/friends.html", context)
    if missing:
        tablets.note_tablet(signed_in(request), here)
        if "robot" in request.POST:
            for seat in here:
                services.return_to_seat(match=match, seat=seat.number)
            for seat in missing:
                services.stand_in(match=match, seat=seat.number)
    return redirect("games:table", match_id)


@for_students
def friend(request: HttpRequest, match_id: UUID, number: int) -> HttpResponse:
    """The child of another seat gives their picture password on this tablet."""
    here = tablets.seats_here(request, match_id)
    match = here[0].match
    seat = next((each for each in tablets.friends_elsewhere(here) if each.number == number), None)
    if seat is None or match.is_over:
        return redirect("games:table", match_id)
    assert seat.player is not None
    table = reverse("games:table", args=[match_id])
    context = {"guest": seat.player, "sound": seat.has_sound, "back": table}
    if request.method != "POST":
        return render(request, "games/guest.html", {**context, "error": wait_of(seat.player)})
    try:
        check_pictures(seat.player, request.POST)
    except SignInError as error:
        return render(
            request, "games/guest.html", {**context, "error": wait_of(seat.player) or error}
        )
    tablets.readmit_guest(request.session, seat)
    services.return_to_seat(match=match, seat=number)
    return redirect("games:table", match_id)

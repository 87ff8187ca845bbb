"""What a child's screen says about the other children at its table."""

from collections.abc import Sequence
from typing import Literal

from django.template.loader import render_to_string

from games.live.presence import is_open
from games.models import Seat
from games.table.seating import name_of

SeatState = Literal["here", "awaited", "away", "left"]


def state_of(seat: Seat) -> SeatState:
    if seat.is_computer:
        return "away" if seat.is_away else "left"
    # A child who plays through the API has no screen, and one who is called needs a moment.
    last_sign = seat.seen_at or (seat.match.active_at if seat.has_played else seat.match.started_at)
    return (
        "here"
        if is_open(last_sign) or seat.number not in seat.match.position.to_move
        else "awaited"
    )


def notices_for(here: Sequence[Seat]) -> dict[int, dict[str, str]]:
    """By seat number. The screen shows a notice when a child's `state` changes."""
    match = here[0].match
    if match.is_over:
        return {}
    notices: dict[int, dict[str, str]] = {}
    for seat in match.seated:
        if seat.player and seat not in here:
            state = state_of(seat)
            context = {"seat": seat, "state": state, "who": name_of(seat.player)}
            html = render_to_string("games/notice.html", context)
            notices[seat.number] = {"state": state, "html": html}
    return notices

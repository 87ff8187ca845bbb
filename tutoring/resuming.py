"""Which of a child's unfinished matches Play leads to, and which a new game would cost them."""

from collections.abc import Sequence

from games.engine import find_game
from games.models import Seat
from games.selectors import own_seats_in_play, partners_of, waiting_for
from school.models import User
from tutoring.controls import Settings
from tutoring.next_game import NextGame, Source
from tutoring.sequences.progress import is_for_step


def seat_to_resume(seats: Sequence[Seat], upcoming: NextGame, settings: Settings) -> Seat | None:
    """The first of the child's `seats_in_play` that the teacher's choice does not come before."""
    return next((seat for seat in seats if _comes_first(seat, upcoming, settings)), None)


def _comes_first(seat: Seat, upcoming: NextGame, settings: Settings) -> bool:
    if upcoming.source is Source.RECOMMENDATION:
        return True
    if partners_of(seat):
        is_pinned_since = settings.pin is not None and settings.pin.at > seat.match.started_at
        return not is_pinned_since or bool(waiting_for(seat))
    if upcoming.step:
        return is_for_step(seat, upcoming.step)
    return seat.match.is_of(upcoming.game, upcoming.options)


def seat_put_aside(seats: Sequence[Seat], student: User, settings: Settings) -> Seat | None:
    """One that the child may go back to by their own choice, though Play starts another game."""
    for seat in seats:
        if seat.has_played and settings.may_choose(find_game(seat.match.game), student.age):
            return seat
    return None


def seats_to_keep(student: User) -> list[Seat]:
    """Where the child has played, or sits with a friend. Any other match is only a deal."""
    return [seat for seat in own_seats_in_play(student) if seat.has_played or partners_of(seat)]

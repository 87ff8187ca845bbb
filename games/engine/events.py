"""What the players see and hear happen."""

from msgspec import Struct

from games.engine.questions import Question


class Event(Struct, frozen=True, omit_defaults=True):
    """One thing that happened.

    Every move is an event whose kind is its verb, with `place` and `card` if it names a place, and
    otherwise `value`. These may follow it:

    - `verdict`: the window closed on `seat`'s claim of `value` for `question`. It `stands` or not.
    - `down`: the cards at `places` turned back.
    - `away`: the cards at `places` left the table.
    - `point`: `seat` scored, with the goal, card or number `value` where there is one.
    - `total`: `seat` brought a running total to `value`.
    - `reveal`: a round of guessing ended. `value` was hidden, and `seat` gets the markers laid.
    - `over`: the match ended.
    """

    kind: str
    seat: int | None = None
    value: int | None = None
    place: int | None = None
    card: int | None = None
    places: tuple[int, ...] = ()
    question: Question | None = None
    truth: int | None = None
    stands: bool | None = None
    # Only `seat` sees the value or card.
    secret: bool = False

    def seen_by(self, seat: int | None) -> "Event":
        if self.secret and seat != self.seat:
            return Event(self.kind, self.seat, place=self.place, secret=True)
        return self


OVER = Event("over")

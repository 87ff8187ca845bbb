"""What the log says about how much help a seat needs."""

from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet

from common.prepared import prepared
from games.models import Match, Move, Seat

# A match that was left within its first few moves taught nothing.
MIN_MOVES = 8


def verbs_known(match: Match, seat: Seat) -> set[str] | None:
    """The verbs that the child has used so far, or None if they have played this game before.

    A try-out is always as a first match, since a class may be watching it.
    """
    if not match.is_try_out and (
        seat.is_quick or (seat.player_id and _earlier(seat.player_id, match.game, match.started_at))
    ):
        return None
    verbs = _verbs(match.pk, seat.number)
    # A first turn has two flips.
    return set(verbs) - ({"flip"} if verbs.count("flip") < 2 else set())


def first_flips(match: Match) -> dict[int, int]:
    """The version at which each place was first flipped."""
    flips = match.log.of_rulebook().filter(verb="flip").order_by("-number")
    return {place: at for place, at in flips.values_list("value", "version") if place is not None}


@prepared
def _earlier(player: int, game: str, before: datetime) -> QuerySet[Seat, int]:
    seats = Seat.objects.played().filter(
        player=player,
        match__game=game,
        match__started_at__lt=before,
        match__version__gte=MIN_MOVES,
    )
    return seats.order_by().values_list("pk", flat=True)[:1]


@prepared
def _verbs(match_id: UUID, seat: int) -> QuerySet[Move, str]:
    moves = Move.objects.of_rulebook().filter(match=match_id, seat=seat, actor=Move.Actor.CHILD)
    return moves.values_list("verb", flat=True)

"""What the log says about how much help a seat needs."""

from games.models import Match, Move, Seat


def verbs_known(match: Match, seat: Seat) -> set[str] | None:
    """The verbs that the child has used so far, or None if they have played this game before."""
    earlier = Seat.objects.filter(
        player_id=seat.player_id, match__game=match.game, match__started_at__lt=match.started_at
    )
    # A match that was left within its first few moves taught nothing.
    if earlier.filter(match__version__gte=8).exists():
        return None
    moves = Move.objects.of_rulebook().filter(match=match, seat=seat.number)
    verbs = list(moves.values_list("verb", flat=True))
    # A first turn has two flips.
    return set(verbs) - ({"flip"} if verbs.count("flip") < 2 else set())


def has_hint(match: Match, seat: Seat) -> bool:
    """Whether the seat has taken a hint on the question that is open now."""
    if match.log_length == match.version:
        return False
    hints = Move.objects.filter(match=match, kind=Move.Kind.HINT)
    return hints.filter(seat=seat.number, version=match.version).exists()

"""What time does to a match. The rules know no clock: these make ordinary moves in the log."""

import logging
from collections.abc import Callable, Iterable, Sequence
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games import services
from games.lessons import resume_class
from games.live.presence import is_open
from games.models import Match, Pause, Seat

logger = logging.getLogger(__name__)

# How many of the match's waits pass before the computer takes the seat of a silent child.
WAITS_IF_GONE, WAITS_IF_THERE = 2, 4
ABANDONED_TOGETHER = timedelta(hours=1)
# Long enough to carry on after lunch, or at home that evening.
ABANDONED_ALONE = timedelta(hours=12)
# A pause that the teacher forgot must not keep a child from playing later.
LONGEST_PAUSE = timedelta(minutes=45)
# The rest wait for the next run, so that other jobs are not held up.
STOPS_AT_ONCE = 100


def run_clocks() -> None:
    now = timezone.now()
    for pause in Pause.objects.filter(since__lt=now - LONGEST_PAUSE):
        resume_class(school_class=pause.school_class)

    # From the few unfinished matches to their seats, and never through every seat in the school.
    children = Seat.objects.filter(match=OuterRef("pk"), level=None)
    others = Seat.objects.filter(match=OuterRef("match"), number__gt=OuterRef("number"), level=None)
    is_shared = Exists(children.filter(Exists(others)))
    finished = _running().filter(
        Q(ends_at__lte=now)
        | Q(active_at__lt=now - ABANDONED_ALONE)
        | Q(is_shared, active_at__lt=now - ABANDONED_TOGETHER)
    )
    _each(finished[:STOPS_AT_ONCE], lambda match: services.stop_match(match=match))
    _each(_running().filter(is_shared), _hurry)


def silence_at(match: Match, seats: Sequence[Seat]) -> timedelta:
    """How long the table has waited: since the last move, pause or arrival of a child."""
    times = [match.active_at, match.resumed_at, *(seat.arrived_at for seat in seats)]
    return timezone.now() - max(time for time in times if time)


def _running() -> QuerySet[Match]:
    paused = Seat.objects.filter(player__classes__pause__isnull=False, match__ended_at=None)
    return Match.objects.filter(ended_at=None).exclude(pk__in=paused.values("match_id"))


def _hurry(match: Match) -> None:
    """Let a child who is kept waiting go on. Nobody is hurried for the computer's sake."""
    if timezone.now() - match.active_at < timedelta(seconds=match.wait_seconds):
        return
    seats = match.seated
    waits = silence_at(match, seats) / timedelta(seconds=match.wait_seconds)
    if waits < 1:
        return
    position, version = match.position, match.version
    children = [seat for seat in seats if not seat.is_computer]
    waiting = [seat for seat in children if seat.number not in position.to_move]
    if waiting and position.state.claim:
        services.abstain_for_silent_seats(match=match, version=version)
    # A seat is lost for good, so not when the whole table has gone out to play.
    elif any(is_open(seat.seen_at) for seat in waiting):
        for seat in children:
            patience = WAITS_IF_THERE if is_open(seat.seen_at) else WAITS_IF_GONE
            if seat not in waiting and waits >= patience:
                services.leave_match(match=match, seat=seat.number, version=version)


def _each(matches: Iterable[Match], tend: Callable[[Match], None]) -> None:
    for match in matches:
        try:
            tend(match)
        except Exception:
            logger.exception("The clock of match %s failed. The others go on.", match.pk)

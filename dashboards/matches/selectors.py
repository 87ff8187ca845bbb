"""A child's matches, each with what the analysis drew from it."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from analytics.measures import Share, days
from analytics.models import Answer, CardPlay
from dashboards.dates import Span
from games.models import Seat
from games.table.seating import Seating
from school.models import User


@dataclass(frozen=True)
class Played:
    seat: Seat
    answers: int
    wrong: int
    memory: Share
    strategy: Share

    @property
    def others(self) -> list[str]:
        players = Seating.of(self.seat.match.seats.all()).players
        return [player.name.text for player in players if player.seat != self.seat.number]

    @property
    def outcome(self) -> str:
        match = self.seat.match
        if self.seat.is_computer and (match.is_over or not self.seat.is_away):
            return _("Left early")
        if not match.is_over:
            return _("Unfinished")
        if match.has_other_rules:
            return _("Played by other rules")
        position = match.position
        # A stopped match names its top scorers as winners, even at nil all.
        if position.was_stopped:
            return _("Stopped")
        if self.seat.number not in position.state.winners:
            return _("Finished")
        return _("Won") if len(position.state.winners) == 1 else _("Tied")


def seats_of(student: User, span: Span) -> QuerySet[Seat]:
    """The latest first."""
    start, end = span.moments
    return (
        student.seats.played()
        .filter(match__started_at__lte=end, match__active_at__gte=start)
        .select_related("match__left_out")
        .prefetch_related("match__seats__player")
        .order_by("-match__started_at", "-pk")
    )


def played(student: User, seats: Iterable[Seat], span: Span) -> list[Played]:
    seats = list(seats)
    theirs = Q(student=student, match__in=[seat.match_id for seat in seats])
    counts = Answer.objects.filter(theirs).values_list("match")
    answers = {
        match: (count, wrong)
        for match, count, wrong in counts.annotate(
            Count("pk"), wrong=Count("pk", filter=Q(right=False))
        )
    }
    card_play = {
        play.match_id: (
            Share(play.remembered, play.remembered + play.forgotten),
            Share(play.good_choices, play.good_choices + play.poor_choices),
        )
        for play in CardPlay.objects.filter(theirs, days(span.since, span.until))
    }
    return [
        Played(
            seat,
            *answers.get(seat.match_id, (0, 0)),
            *card_play.get(seat.match_id, (Share(), Share())),
        )
        for seat in seats
    ]

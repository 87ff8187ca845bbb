"""The class as it is this moment, in the same few queries whatever its size."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil
from typing import Any
from uuid import UUID

from django.db import models
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from analytics.models import Answer
from common.prepared import prepared
from games.clocks import silence_at
from games.descriptions import DESCRIPTIONS, Description
from games.lessons import open_matches
from games.live.presence import is_open
from games.models import Match, Pause, Seat, fetch_seats
from school.access import visible_students
from school.models import SchoolClass, User

# A table that nobody has on screen stays on the page for this long after its last move.
RECENT = timedelta(minutes=2)
MISTAKES_RUNNING = 3


class SeatStatus(models.TextChoices):
    TO_MOVE = "to-move", _("Their move")
    WAITING = "waiting", _("Waiting")
    COMING = "coming", _("On the way")
    GONE = "gone", _("Not at the table")
    SILENT = "silent", _("No move")
    MISTAKEN = "mistaken", _("Three mistakes running")


@dataclass(frozen=True)
class Player:
    # None for the computer, and for a child of another class whom this teacher may not see.
    student: User | None
    is_computer: bool
    score: int
    state: SeatStatus
    # Playing on a classmate's tablet.
    is_guest: bool

    @property
    def is_stuck(self) -> bool:
        return self.state in (SeatStatus.SILENT, SeatStatus.MISTAKEN)


@dataclass(frozen=True)
class LiveTable:
    id: UUID
    game: str
    players: tuple[Player, ...]
    silent_minutes: int
    minutes_left: int | None

    @property
    def description(self) -> Description:
        return DESCRIPTIONS[self.game]

    @property
    def students(self) -> list[User]:
        return [player.student for player in self.players if player.student]

    @property
    def is_on_one_tablet(self) -> bool:
        return any(player.is_guest for player in self.players)


@dataclass(frozen=True)
class Lesson:
    is_paused: bool
    tables: list[LiveTable]
    # Signed in, and at no table.
    idle: list[User]
    absent: list[User]
    # Those whose screens the teacher can send to a table: a child with a device to themself.
    seatable: list[User]

    @property
    def playing(self) -> int:
        return len({student for table in self.tables for student in table.students})

    @property
    def stuck(self) -> list[Player]:
        return [player for table in self.tables for player in table.players if player.is_stuck]


def lesson_of(school_class: SchoolClass, viewer: User) -> Lesson:
    students = _students(school_class.pk)
    signed_in = {student.pk for student in students if is_open(student.seen_at)}
    pause = next(iter(_pause(school_class.pk)), None)
    matches = _matches_in_play(school_class, signed_in)
    reader = _Reader(
        visible=_visible(viewer, students, matches),
        guests={student.pk for student in students} - signed_in,
        mistaken=_mistaken(matches),
        paused_at=pause.since if pause else None,
    )
    tables = [reader.table(match) for match in matches]
    seated = {student for table in tables for student in table.students}
    sharing = {student for table in tables if table.is_on_one_tablet for student in table.students}
    return Lesson(
        is_paused=pause is not None,
        tables=tables,
        idle=[each for each in students if each.pk in signed_in and each not in seated],
        absent=[each for each in students if each.pk not in signed_in and each not in seated],
        seatable=[each for each in students if each.pk in signed_in and each not in sharing],
    )


def _matches_in_play(school_class: SchoolClass, signed_in: set[int]) -> list[Match]:
    """Not every unfinished match: a child may have left one for later."""

    def is_in_play(match: Match) -> bool:
        children = [seat for seat in match.seated if not seat.is_computer]
        if any(
            is_open(seat.seen_at) or (seat.is_called and seat.player_id in signed_in)
            for seat in children
        ):
            return True
        # Moves made through the API come from no screen.
        is_recent = match.active_at > timezone.now() - RECENT
        return is_recent and not any(seat.seen_at for seat in children)

    matches = _open_matches(school_class.pk)
    fetch_seats(matches)
    return [match for match in matches if is_in_play(match)]


def _mistaken(matches: Sequence[Match]) -> set[tuple[UUID, int]]:
    """The matches and children whose last few answers were all wrong."""
    rights: defaultdict[tuple[UUID, int], list[bool]] = defaultdict(list)
    for match, student, right in _answers([match.pk for match in matches]):
        rights[match, student].append(right)
    return {
        key
        for key, each in rights.items()
        if each[-MISTAKES_RUNNING:] == [False] * MISTAKES_RUNNING
    }


def _visible(viewer: User, students: Sequence[User], matches: Sequence[Match]) -> set[int]:
    """The class, and any children of other classes at its tables whom the viewer may see."""
    own = {student.pk for student in students}
    others = {seat.player_id for match in matches for seat in match.seated} - own - {None}
    if not others:
        return own
    return own.union(visible_students(viewer).filter(pk__in=others).values_list("pk", flat=True))


@prepared
def _students(class_id: int) -> QuerySet[Any]:
    return User.objects.filter(classes=class_id).annotate(seen_at=F("presence__seen_at"))


@prepared
def _pause(class_id: int) -> QuerySet[Pause]:
    return Pause.objects.filter(school_class=class_id)


@prepared
def _open_matches(class_id: int) -> QuerySet[Match]:
    return open_matches(class_id).order_by("started_at").defer("memories", "focus", "words")


@prepared
def _answers(match_ids: Collection[UUID]) -> QuerySet[Answer, Any]:
    answers = Answer.objects.filter(match__in=match_ids).order_by("number")
    return answers.values_list("match_id", "student_id", "right")


@dataclass(frozen=True, kw_only=True)
class _Reader:
    visible: set[int]
    guests: set[int]
    mistaken: set[tuple[UUID, int]]
    paused_at: datetime | None

    def table(self, match: Match) -> LiveTable:
        seats, position = match.seated, match.position
        silence = timedelta() if self.paused_at else silence_at(match, seats)
        is_slow = silence.total_seconds() >= match.wait_seconds
        players = [
            Player(
                student=seat.player if self._is_named(seat) else None,
                is_computer=seat.is_computer,
                score=position.state.scores[seat.number],
                state=self._state(seat, seat.number in position.to_move, is_slow),
                is_guest=self._is_named(seat)
                and seat.player_id in self.guests
                and is_open(seat.seen_at),
            )
            for seat in seats
        ]
        return LiveTable(
            id=match.pk,
            game=match.game,
            players=tuple(players),
            silent_minutes=silence // timedelta(minutes=1),
            minutes_left=self._minutes_left(match),
        )

    def _is_named(self, seat: Seat) -> bool:
        return not seat.is_computer and seat.player_id in self.visible

    def _state(self, seat: Seat, is_to_move: bool, is_slow: bool) -> SeatStatus:
        if self._is_named(seat):
            if seat.is_called:
                return SeatStatus.COMING
            if seat.seen_at and not is_open(seat.seen_at):
                return SeatStatus.GONE
            if is_to_move and is_slow:
                return SeatStatus.SILENT
            if (seat.match_id, seat.player_id) in self.mistaken:
                return SeatStatus.MISTAKEN
        return SeatStatus.TO_MOVE if is_to_move else SeatStatus.WAITING

    def _minutes_left(self, match: Match) -> int | None:
        if match.ends_at is None:
            return None
        now = max(self.paused_at, match.started_at) if self.paused_at else timezone.now()
        return max(0, ceil((match.ends_at - now) / timedelta(minutes=1)))

"""Matches and their log. The log is the truth: everything else about play can be made from it."""

import uuid
from collections.abc import Collection, Mapping
from typing import Any, NoReturn

from django.db import models
from django.http import Http404
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from common.prepared import prepared
from games import engine
from games.engine.catalogue import has_same_rules
from games.positions import position_of
from school.models import School, SchoolClass, User

# The longest thinking time that a request may state.
MAX_SECONDS = 24 * 60 * 60


class Faces(models.TextChoices):
    """What is printed on the cards. The rules never look at it."""

    NUMERALS = "numerals", _("Numerals")
    DOTS = "dots", _("Dots")
    TEN_FRAMES = "ten-frames", _("Ten-frames")
    NUMERALS_AND_DOTS = "numerals-and-dots", _("Numerals against dots")
    NUMBER_WORDS = "number-words", _("Number words")
    LETTERS = "letters", _("Letters")
    WORDS = "words", _("The teacher’s ten words")

    @property
    def shows_numbers(self) -> bool:
        return self not in (Faces.LETTERS, Faces.WORDS)


class Pace(models.TextChoices):
    SLOW = "slow", _("Slow")
    QUICK = "quick", _("Quick")
    # Slow until the child knows the game.
    BY_EXPERIENCE = "by-experience", _("By experience")


class OtherRulesError(Http404):
    """The match has no position under today's rules, so its table is not found."""

    def __init__(self) -> None:
        super().__init__(_("This match was played by another version of the game’s rules."))


class Match(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    school = models.ForeignKey(School, models.CASCADE, related_name="matches")

    game = models.CharField(max_length=40)
    players = models.PositiveSmallIntegerField()
    options = models.JSONField()
    layout = models.JSONField()
    rules_version = models.PositiveSmallIntegerField(default=engine.RULES_VERSION)

    # What steers the computer: the seed of its chances, and the facts to bring up, such as "7+5".
    seed = models.BigIntegerField()
    focus = models.JSONField(default=list)
    # A try-out by staff touches no child's record.
    is_try_out = models.BooleanField(default=False)

    faces = models.CharField(max_length=20, choices=Faces, default=Faces.NUMERALS)
    words = models.JSONField(default=list)
    # For seats with no setting of their own, as in every match that 0.1.0 started.
    sound = models.BooleanField(default=True)
    hints = models.BooleanField(default=True)
    # How long a child may stay silent on a claim while other children wait.
    wait_seconds = models.PositiveSmallIntegerField(default=45)
    ends_at = models.DateTimeField(null=True, blank=True)

    # How many moves of the rulebook, and how many rows of any kind, the log holds.
    version = models.PositiveIntegerField(default=0)
    log_length = models.PositiveIntegerField(default=0)
    # Caches, so that a move need not read the whole log.
    snapshot = models.JSONField()
    memories = models.JSONField(default=dict)

    started_at = models.DateTimeField(default=timezone.now)
    # When the log last grew.
    active_at = models.DateTimeField(default=timezone.now, db_index=True)
    # When a teacher's pause last ended.
    resumed_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(
                fields=["active_at"], condition=models.Q(ended_at=None), name="unfinished_matches"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.game} {self.id}"

    @property
    def is_over(self) -> bool:
        return self.ended_at is not None

    @property
    def is_round(self) -> bool:
        """If so, this row only keeps the log of a `Round`."""
        return not self.game

    @property
    def has_other_rules(self) -> bool:
        """If so, `setup` and `position` raise OtherRulesError. See `games.other_rules`."""
        return not has_same_rules(self.game, self.rules_version)

    @property
    def setup(self) -> engine.Setup:
        if self.has_other_rules:
            raise OtherRulesError
        game = engine.find_game(self.game)
        return engine.Setup(game, game.configure(self.options, self.players), tuple(self.layout))

    @property
    def position(self) -> engine.Position:
        return position_of(self)

    @cached_property
    def seated(self) -> list["Seat"]:
        """Every seat in order, with its player. They are never older than the match's own row."""
        fetch_seats([self])
        return self.seated

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        super().refresh_from_db(*args, **kwargs)
        vars(self).pop("seated", None)

    def is_of(self, game: str, options: Mapping[str, Any]) -> bool:
        """Whether this is that game with those options, whatever its other options are."""
        return self.game == game and options.items() <= self.options.items()


class SeatQuerySet(models.QuerySet["Seat"]):
    def played(self) -> "SeatQuerySet":
        """Use this wherever a child's matches are counted or listed. To be seated is not enough."""
        return self.filter(has_played=True)

    def unfinished(self) -> "SeatQuerySet":
        """Those that their players can play on from. See `Seat.is_taken`."""
        return self.filter(models.Q(level=None) | models.Q(is_away=True), match__ended_at=None)


class Seat(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    # Empty for the computer, and for a child who has since been erased.
    player = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="seats")
    # The computer's level. It is set beside `player` while the computer has that child's seat.
    level = models.PositiveSmallIntegerField(null=True, blank=True)
    # The child's own settings when the match began. NULL leaves them to the match.
    sound = models.BooleanField(null=True, blank=True)
    hints = models.BooleanField(null=True, blank=True)
    # The child knew the game when the match began. A table of such children goes more quickly,
    # unless a teacher has fixed their pace.
    is_quick = models.BooleanField(default=False)
    pace = models.CharField(max_length=20, choices=Pace, default=Pace.BY_EXPERIENCE)
    # The child's supports when the match began. With the first, it shows nothing of card memory.
    shows_seen_cards = models.BooleanField(default=False)
    shows_ten_frames = models.BooleanField(default=False)
    # The version at which the child last took a hint, and that of a mistake yet to be corrected.
    # They spare a move from reading the log.
    hinted_at = models.PositiveIntegerField(null=True, blank=True)
    mistake_at = models.PositiveIntegerField(null=True, blank=True)
    # The computer only stands in for a silent child, who gets the seat back when they return.
    is_away = models.BooleanField(default=False)
    # The log holds a move or an answer that the player gave themself. With no player, the seat
    # was a child's.
    has_played = models.BooleanField(default=False)
    # A classmate seated this child without asking, and they have yet to move.
    is_unasked = models.BooleanField(default=False)
    # On a shared tablet, the number of the seat whose child is signed in there.
    guest_of = models.PositiveSmallIntegerField(null=True, blank=True)
    # Someone else seated this child, and their screen has yet to come to the table.
    is_called = models.BooleanField(default=False)
    # When a screen last began to show the table to this seat, and when it last showed it.
    arrived_at = models.DateTimeField(null=True, blank=True)
    seen_at = models.DateTimeField(null=True, blank=True)

    objects = SeatQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_seat_for_a_number"),
            models.UniqueConstraint(fields=["match", "player"], name="one_seat_for_a_player"),
        ]

    def __str__(self) -> str:
        return f"seat {self.number} of {self.match_id}"

    @property
    def is_computer(self) -> bool:
        return self.level is not None

    @property
    def is_taken(self) -> bool:
        """Whether a person has this seat, or gets it back on their return."""
        return self.is_away or not self.is_computer

    @property
    def device(self) -> int:
        """The same for seats that share a tablet."""
        return self.number if self.guest_of is None else self.guest_of

    @property
    def has_moved_tablets(self) -> bool:
        """The child was a guest, and now plays under their own sign-in. Only that device counts."""
        return self.guest_of == self.number

    @property
    def goes_quickly(self) -> bool:
        return self.is_quick if self.pace == Pace.BY_EXPERIENCE else self.pace == Pace.QUICK

    @property
    def has_sound(self) -> bool:
        return self.match.sound if self.sound is None else self.sound

    @property
    def has_hints(self) -> bool:
        return self.match.hints if self.hints is None else self.hints


def fetch_seats(matches: Collection[Match]) -> None:
    """Fill in `seated` for them all, in one query."""
    by_pk = {match.pk: match for match in matches}
    seats = _seats_of(by_pk)
    for match in matches:
        match.seated = []
    for seat in seats:
        seat.match = by_pk[seat.match_id]
        seat.match.seated.append(seat)


@prepared
def _seats_of(match_ids: Collection[uuid.UUID]) -> models.QuerySet[Seat]:
    return Seat.objects.filter(match__in=match_ids).select_related("player")


class Round(models.Model):
    """A short run of questions for one child.

    Its log is kept by a `Match` with no game and no seats. So it is written, read and erased as
    any other log is, and whatever finds matches by their seats never meets a round.
    """

    class Kind(models.TextChoices):
        PRACTICE = "practice", _("Practice round")
        CHECK_UP = "check-up", _("Check-up")
        WEEKLY_CHECK = "weekly-check", _("Weekly check")

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="round")
    student = models.ForeignKey(User, models.CASCADE, related_name="rounds")
    kind = models.CharField(max_length=12, choices=Kind)
    # The child's support when a practice round began.
    shows_ten_frames = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"


class Presence(models.Model):
    """A child's own screen: when it was last open, and counters that tell it to look again."""

    student = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="presence")
    seen_at = models.DateTimeField(null=True, blank=True)
    # Rises when the child is paused, resumed or called to a table.
    lesson = models.PositiveIntegerField(default=0)
    # Rises when the tables that the child could join change.
    lobby = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"presence of {self.pk}"


class Pause(models.Model):
    """While this exists, the class's tables take no moves and their clocks stand still."""

    school_class = models.OneToOneField(
        SchoolClass, models.CASCADE, primary_key=True, related_name="pause"
    )
    since = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"pause of {self.pk}"


class AppendOnlyError(Exception):
    def __init__(self) -> None:
        super().__init__("The log is append-only.")


class LogQuerySet(models.QuerySet["Move"]):
    def of_rulebook(self) -> "LogQuerySet":
        return self.filter(kind=Move.Kind.MOVE)

    def update(self, **kwargs: Any) -> NoReturn:
        raise AppendOnlyError

    def delete(self) -> NoReturn:
        raise AppendOnlyError


class Move(models.Model):
    """One row of the log. Rows go only with their whole match.

    It names a seat and not a child, so erasing a child leaves their partners' matches whole.
    """

    class Kind(models.TextChoices):
        # Only these enter the record and advance the version.
        MOVE = "move"
        HINT = "hint"
        SECOND_LOOK = "second-look"
        # An answer to a claim that another's protest had just closed.
        LATE_ANSWER = "late-answer"
        # The computer has the child's seat from here on, or until it is handed back.
        HAND_OVER = "hand-over"
        HAND_BACK = "hand-back"
        # The true answer, tapped in after a mistake.
        CORRECTION = "correction"
        # In a round: a question as it was put, and the answer to it. The verb is their role.
        QUESTION = "question"
        ANSWER = "answer"

    class Actor(models.TextChoices):
        CHILD = "child"
        COMPUTER = "computer"
        SERVER = "server"

    match = models.ForeignKey(Match, models.CASCADE, related_name="log", db_index=False)
    # Counts every row of the match, from 1.
    number = models.PositiveIntegerField()
    # The version that a move made, or that any other row was answering.
    version = models.PositiveIntegerField()
    kind = models.CharField(max_length=12, choices=Kind, default=Kind.MOVE)
    actor = models.CharField(max_length=8, choices=Actor)
    seat = models.PositiveSmallIntegerField(null=True)
    verb = models.CharField(max_length=12)
    value = models.PositiveSmallIntegerField(null=True)
    # For rows beside the rulebook's: what was asked, as {"kind": "sum", "terms": [7, 5]}.
    question = models.JSONField(null=True)
    # A digest of the request's key. NULL, so that rows without one do not collide.
    key = models.CharField(max_length=32, null=True)  # noqa: DJ001
    at = models.DateTimeField(default=timezone.now)
    # How long the child thought, measured on the device from when the keys became usable.
    seconds = models.FloatField(null=True)

    objects = LogQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_row_for_a_number"),
            models.UniqueConstraint(fields=["match", "key"], name="one_row_for_a_key"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.number}: {self.as_move().as_list()}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise AppendOnlyError
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise AppendOnlyError

    def as_move(self) -> engine.Move:
        return engine.Move(self.seat, self.verb, self.value)

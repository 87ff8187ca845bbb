"""Starting a match, from a page or the API. This is where the teacher's controls are applied."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from analytics.selectors import Insight, insights_of
from games.descriptions import DESCRIPTIONS
from games.engine import SetupError, find_game
from games.models import Faces, Match, Round
from games.services import (
    Computer,
    SeatSettings,
    TableSettings,
    create_match,
    leave_other_matches,
    put_other_matches_aside,
    return_to_seat,
)
from school.models import User
from tutoring.controls import Settings, settings_for, settings_of
from tutoring.models import Recommendation
from tutoring.next_game import next_game_for
from tutoring.recommendations import note_played, recommend
from tutoring.recommender import facts_to_bring_up
from tutoring.resuming import seats_to_keep
from tutoring.rounds.services import NotDueError, start_round
from tutoring.sequences.progress import note_seats
from tutoring.sittings import Sitting

WAIT_SECONDS, LONGER_WAIT_SECONDS = 45, 120


class NotAllowedError(Exception):
    """The teacher's controls, or the child's age, do not allow this game."""


class UnfinishedMatchError(Exception):
    """A new match would end one that the child has yet to be asked about."""


class ChildDetails(NamedTuple):
    """What a match is fitted to, for one child. The recommendation is made if it is not given."""

    insight: Insight
    settings: Settings
    recommendation: Recommendation | None = None


def check_may_choose(student: User, game: str, options: Mapping[str, Any]) -> None:
    """Raise NotAllowedError unless the child may pick this for themself. Raises SetupError too."""
    settings, found = settings_for(student), find_game(game)
    if settings.may_choose(found, student.age):
        return
    upcoming, is_free = next_game_for(student), settings.free_choice and not settings.free_games
    if upcoming.game == game and (
        is_free or found.configure(options) == found.configure(upcoming.options)
    ):
        return
    if is_free:
        raise NotAllowedError(
            _("This game is for children of %(age)d and over.") % {"age": found.min_age}
        )
    if settings.free_choice:
        raise NotAllowedError(_("Your teacher has chosen other games for now."))
    raise NotAllowedError(_("Your teacher has chosen the game for now."))


def start_match(
    *,
    game: str,
    options: Mapping[str, Any],
    players: Sequence[User | Computer],
    faces: str = Faces.NUMERALS,
    ends_at: datetime | None = None,
    details: Sequence[ChildDetails] = (),
    unasked: Collection[User] = (),
) -> Match:
    """Seat `players` in order, with whoever set the table up last. Raises SetupError.

    A match with no child in it is a try-out. Whether a child may choose the game is for the caller
    to check, as a teacher may start any. Pass every child's `details` if they are at hand.
    For children who are seated `unasked`, nothing else changes until they move.
    """
    children = [player for player in players if isinstance(player, User) and player.is_student]
    details = details or _details_of(children)
    by_child = {each.insight.student.pk: each.settings for each in details}
    settings = list(by_child.values()) or [Settings()]
    rules = find_game(game).configure(options, len(players))
    if "referee" in rules.offered():
        options = {"referee": any(each.referee for each in settings), **options}
    words = settings[-1].words
    if faces == Faces.WORDS and not words:
        # The words can be taken away after a game was pinned or assigned with them.
        faces = Faces.LETTERS
    if faces not in DESCRIPTIONS[game].faces:
        raise SetupError(_("This game cannot be played with those card faces."))

    advised = {
        each.insight.student.pk: each.recommendation or recommend(each.insight) for each in details
    }
    focus = facts_to_bring_up(
        [each.insight.learner for each in details],
        rules,
        first=[recommendation.subject for recommendation in advised.values()],
    )
    unasked_pks = {child.pk for child in unasked}
    is_slow = any(each.longer_waits for each in settings)
    table = TableSettings(
        faces=faces,
        words=list(words) if faces == Faces.WORDS else [],
        wait_seconds=LONGER_WAIT_SECONDS if is_slow else WAIT_SECONDS,
        ends_at=ends_at,
    )
    with transaction.atomic():
        match = create_match(
            game=game,
            options=options,
            players=players,
            table=table,
            seat_settings={
                pk: SeatSettings(
                    sound=own.sound,
                    hints=own.hints,
                    is_unasked=pk in unasked_pks,
                    is_quick=False if own.longer_waits else None,
                    pace=own.pace,
                    shows_seen_cards=own.seen_cards,
                    shows_ten_frames=own.ten_frames,
                )
                for pk, own in by_child.items()
            },
            focus=focus,
            is_try_out=not children,
        )
        for seat in match.seated:
            if seat.player_id in advised and not seat.is_unasked:
                note_played(recommendation=advised[seat.player_id], seat=seat)
        note_seats(match=match, students=children, settings=by_child)
    return match


def start_alone(
    *,
    details: ChildDetails,
    game: str,
    options: Mapping[str, Any],
    faces: str,
    computers: Sequence[Computer],
    instead_of: str | None = None,
) -> Match:
    """Start a match against the computer, in place of the child's latest unfinished one.

    Raises UnfinishedMatchError if that would lose anything, unless `instead_of` is its id.
    """
    student = details.insight.student
    begun = [seat.match for seat in seats_to_keep(student)]
    if begun and str(begun[0].pk) != instead_of:
        raise UnfinishedMatchError
    match = start_match(
        game=game, options=options, faces=faces, players=[*computers, student], details=[details]
    )
    # The child was asked about only one.
    leave_other_matches(students=[student], keep=[match, *begun[1:]])
    return match


def play(*, student: User, resume: bool = True, instead_of: str | None = None) -> Match:
    """The match that Play leads to, practice aside. Without `resume` it is as `start_alone`."""
    return _play_game(Sitting(student), resume=resume, instead_of=instead_of)


def go_on(*, sitting: Sitting, practise: bool = False) -> Match | Round:
    """What the Play button does. With `practise`, a round that is due comes before any match."""
    if (practise or not sitting.seat_to_resume) and sitting.round_due:
        # The teacher may have turned it off this instant.
        with suppress(NotDueError):
            return start_round(student=sitting.student, kind=sitting.round_due)[0]
    return _play_game(sitting)


def _play_game(sitting: Sitting, *, resume: bool = True, instead_of: str | None = None) -> Match:
    student, upcoming = sitting.student, sitting.upcoming
    details, computers = (
        ChildDetails(sitting.insight, sitting.settings, upcoming.recommendation),
        [Computer(upcoming.level)],
    )
    if not resume:
        return start_alone(
            details=details,
            game=upcoming.game,
            options=upcoming.options,
            faces=upcoming.faces,
            computers=computers,
            instead_of=instead_of,
        )
    if seat := sitting.seat_to_resume:
        if seat.is_away:
            return_to_seat(match=seat.match, seat=seat.number)
        return seat.match
    match = start_match(
        game=upcoming.game,
        options=upcoming.options,
        faces=upcoming.faces,
        players=[*computers, student],
        details=[details],
    )
    # The teacher's choice comes first, but ends nothing.
    put_other_matches_aside(students=[student], keep=[match])
    return match


def _details_of(children: Sequence[User]) -> list[ChildDetails]:
    settings = settings_of(children)
    return [ChildDetails(insight, settings[pk]) for pk, insight in insights_of(children).items()]

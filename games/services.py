"""Everything that can happen to a match. Pages, the API and jobs all come through here."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from random import SystemRandom

from django.db import transaction
from django.utils import timezone

from games import engine
from games.corrections import Correction
from games.engine import IllegalMoveError, Position, Question, SeatView, view_of
from games.log import Draft, write
from games.models import Faces, Match, Move, Pace, Seat, fetch_seats
from games.selectors import is_paused, knows_game, waiting_for
from games.signals import match_created
from school.models import User

DEFAULT_LEVEL = 2
# Answers that leave a question open for the seats that have yet to answer it.
AGREEING = frozenset({"accept", "abstain", "judge"})


class StaleVersionError(Exception):
    """The match has gone on since the version that the move was made for."""


class PausedError(StaleVersionError):
    """A teacher has paused the class of a child at this table."""


@dataclass(frozen=True)
class Computer:
    level: int = DEFAULT_LEVEL


@dataclass(frozen=True, kw_only=True)
class TableSettings:
    """How a match is shown and timed. See the fields of the same names on `Match`."""

    faces: str = Faces.NUMERALS
    words: Sequence[str] = ()
    sound: bool = True
    hints: bool = True
    wait_seconds: int = 45
    ends_at: datetime | None = None


@dataclass(frozen=True, kw_only=True)
class SeatSettings:
    """What one child has of their own. See the fields of the same names on `Seat`."""

    sound: bool | None = None
    hints: bool | None = None
    is_unasked: bool = False
    # None leaves it to whether the child knows the game.
    is_quick: bool | None = None
    pace: str = Pace.BY_EXPERIENCE
    shows_seen_cards: bool = False
    shows_ten_frames: bool = False


def create_match(
    *,
    game: str,
    options: Mapping[str, object],
    players: Sequence[User | Computer],
    table: TableSettings | None = None,
    seat_settings: Mapping[int, SeatSettings] | None = None,
    focus: Sequence[str] = (),
    is_try_out: bool = False,
) -> Match:
    """Deal, seat `players` in order, and let any computer that starts play. Raises SetupError.

    Children's matches are started through `tutoring`, which applies the teacher's controls.
    `seat_settings` are by the player's primary key.
    """
    chance = SystemRandom()
    setup = engine.deal(game, options, players=len(players), rng=chance)
    people = [player for player in players if isinstance(player, User)]
    if not people or len(set(people)) < len(people):
        raise engine.SetupError("A match needs at least one person, and nobody in two seats.")
    own = {each.pk: asdict((seat_settings or {}).get(each.pk, SeatSettings())) for each in people}
    for person in people:
        if own[person.pk]["is_quick"] is None:
            own[person.pk]["is_quick"] = knows_game(person, game)
    with transaction.atomic():
        match = Match.objects.create(
            school_id=people[0].school_id,
            game=game,
            players=len(players),
            options=setup.options,
            layout=setup.layout,
            seed=chance.getrandbits(63),
            focus=list(focus),
            is_try_out=is_try_out,
            snapshot=Position.start(setup).snapshot(),
            **asdict(table or TableSettings()),
        )
        Seat.objects.bulk_create(
            Seat(match=match, number=number, player=player, **own[player.pk])
            if isinstance(player, User)
            else Seat(match=match, number=number, level=player.level)
            for number, player in enumerate(players)
        )
        write(match, lambda draft: None)
        asked = [seat.player for seat in match.seated if seat.player and not seat.is_unasked]
        match_created.send(Match, match=match, people=asked)
    return match


def make_move(
    *, match: Match, move: engine.Move, version: int, key: str, seconds: float | None = None
) -> SeatView:
    """Log a child's move and the computer's replies. Repeating a key changes nothing.

    Raises IllegalMoveError or StaleVersionError, and then the move is not logged. Even so, a child
    who was away gets their seat back.
    """
    seat = move.seat
    if seat is None or move.verb in ("stop", "abstain"):
        raise IllegalMoveError("Only the server makes this move.")
    return_to_seat(match=match, seat=seat)

    def change(draft: Draft) -> None:
        if draft.has_key(seat, key):
            return
        if draft.seats[seat].is_computer:
            raise IllegalMoveError("The computer has this seat now.")
        _refuse_while_paused(draft.match)
        if _is_out_of_time(draft):
            draft.play(engine.STOP, Move.Actor.SERVER)
        elif version == draft.position.version:
            _play(draft, move, key, seconds)
        else:
            _answer_overtaken(draft, move, version, key, seconds)

    return view_of(write(match, change), seat)


def _play(draft: Draft, move: engine.Move, key: str, seconds: float | None) -> None:
    draft.play(move, Move.Actor.CHILD, key, seconds)
    if move.seat is not None and draft.position.recent[-1].is_mistake:
        draft.change_seat(move.seat, mistake_at=draft.position.version)


def _refuse_while_paused(match: Match) -> None:
    if not match.is_over and is_paused(match):
        raise PausedError


def _is_out_of_time(draft: Draft) -> bool:
    """The clock's job stops such a match, but a busy worker must not lengthen it."""
    ends_at = draft.match.ends_at
    return ends_at is not None and ends_at <= draft.now and not draft.position.state.over


def _answer_overtaken(
    draft: Draft, move: engine.Move, version: int, key: str, seconds: float | None
) -> None:
    """An answer still counts when all that overtook it were answers to the same question."""
    position = draft.position
    missed = [step for step in position.since_last_move(move.seat) if step.version > version]
    if (
        move.verb not in (*AGREEING, "protest")
        or not missed
        or missed[0].version != version + 1
        or missed[0].move.seat == move.seat
        or move.seat not in position.setup.rules.to_move(missed[0].before)
    ):
        raise StaleVersionError
    closing = next((step for step in missed if step.move.verb not in AGREEING), None)
    if closing is None:
        _play(draft, move, key, seconds)
        return

    answered = draft.match.log.filter(
        kind=Move.Kind.LATE_ANSWER, seat=move.seat, version=closing.version - 1
    )
    if closing.move.verb != "protest" or answered.exists():
        raise StaleVersionError
    response = position.setup.rules.apply(closing.before, move, position.setup.layout).response
    assert response is not None
    draft.note(
        Move.Kind.LATE_ANSWER,
        move,
        key=key,
        question=response.question,
        version=closing.version - 1,
        seconds=seconds,
    )


def give_hint(*, match: Match, seat: int, version: int) -> Question:
    """Log that the seat asked for help, once for each question, and return that question."""
    if version != match.version:
        raise StaleVersionError
    question = view_of(match.position, seat).question
    if question is None or not match.seated[seat].has_hints:
        raise IllegalMoveError("There is no hint to give now.")
    _refuse_while_paused(match)
    key = f"hint {version}"

    def change(draft: Draft) -> None:
        if not draft.has_key(seat, key):
            hint = engine.Move(seat, "hint")
            draft.note(Move.Kind.HINT, hint, key=key, question=question, version=version)
            draft.change_seat(seat, hinted_at=version)

    write(match, change)
    return question


def correct_mistake(*, match: Match, correction: Correction, given: int | None) -> bool:
    """Say whether `given` is the true answer, and if so log it, once. It changes no result."""
    _refuse_while_paused(match)
    if given != correction.question.truth:
        return False
    seat, version = correction.seat, correction.mistake.version

    def change(draft: Draft) -> None:
        if draft.seats[seat].mistake_at == version:
            answer = engine.Move(seat, "announce", given)
            draft.note(Move.Kind.CORRECTION, answer, question=correction.question, version=version)
            draft.change_seat(seat, mistake_at=None)

    write(match, change)
    return True


def log_second_look(
    *,
    match: Match,
    seat: int,
    question: Question,
    given: int,
    key: str,
    seconds: float | None = None,
) -> None:
    """Log the answer to a question that followed the match. Repeating a key changes nothing."""

    def change(draft: Draft) -> None:
        if not draft.has_key(seat, key):
            answer = engine.Move(seat, "announce", given)
            draft.note(Move.Kind.SECOND_LOOK, answer, key=key, question=question, seconds=seconds)

    write(match, change)


def abstain_for_silent_seats(*, match: Match, version: int) -> None:
    """Answer the open claim for every child who has not, unless the match has gone on."""

    def change(draft: Draft) -> None:
        claim = draft.position.state.claim
        if claim and draft.position.version == version:
            for seat in claim.waiting:
                if not draft.seats[seat].is_computer:
                    draft.play(engine.Move(seat, "abstain"), Move.Actor.SERVER)

    write(match, change)


def stand_in(*, match: Match, seat: int, version: int | None = None) -> None:
    """Let the computer play for a child until they return, so that the others can go on.

    With a `version`, nothing happens if the match has gone on since.
    """

    def change(draft: Draft) -> None:
        if draft.position.state.over or version not in (None, draft.position.version):
            return
        children = [each.number for each in draft.seats if not each.is_computer]
        if seat in children and len(children) > 1:
            draft.hand_over(seat, DEFAULT_LEVEL, is_away=True)

    write(match, change)


def return_to_seat(*, match: Match, seat: int) -> None:
    """Give a child their seat back, if the computer was standing in for them."""

    def change(draft: Draft) -> None:
        if draft.seats[seat].is_away and not draft.position.state.over:
            draft.hand_back(seat)

    if match.seated[seat].is_away:
        write(match, change)


def leave_match(*, match: Match, seat: int) -> None:
    """Give a child's seat to the computer for good. With no other child left, the match stops."""
    _leave(match, {seat})


def _leave(match: Match, numbers: Collection[int]) -> None:
    def change(draft: Draft) -> None:
        leaving = [seat for seat in draft.seats if seat.is_taken and seat.number in numbers]
        if draft.position.state.over or not leaving:
            return
        staying = [seat for seat in draft.seats if seat.is_taken and seat not in leaving]
        if all(seat.is_away for seat in staying):
            # Nobody is left to keep waiting, so the match can wait for those who were playing.
            staying = [seat for seat in staying if seat.has_played]
            for seat in staying:
                draft.hand_back(seat.number)
        if not staying:
            draft.play(engine.STOP, Move.Actor.SERVER)
            return
        for seat in leaving:
            draft.hand_over(seat.number, DEFAULT_LEVEL)

    write(match, change)


def leave_other_matches(*, students: Collection[User], keep: Collection[Match]) -> None:
    """Take children who have sat down elsewhere from their old tables, for good."""
    for match, seats in _other_seats(students, keep):
        _leave(match, [seat.number for seat in seats])


def put_other_matches_aside(*, students: Collection[User], keep: Collection[Match]) -> None:
    """Keep these children's old matches for later, but keep no other child waiting at one."""
    for match, seats in _other_seats(students, keep):
        others = [seat for seat in match.seated if seat.is_taken and seat not in seats]
        if not others and not any(seat.has_played for seat in seats):
            stop_match(match=match)
        elif any(other not in seats for seat in seats for other in waiting_for(seat)):
            for seat in seats:
                stand_in(match=match, seat=seat.number)


def _other_seats(
    students: Collection[User], keep: Collection[Match]
) -> Iterator[tuple[Match, list[Seat]]]:
    """The children's unfinished matches, each with their seats at it."""
    pks = {student.pk for student in students}
    # Not a newer one: the two matches of a double tap would stop each other.
    newest = max((match.started_at for match in keep), default=timezone.now())
    old = Seat.objects.unfinished().filter(player__in=pks, match__started_at__lte=newest)
    matches = list(Match.objects.filter(pk__in=old.exclude(match__in=keep).values("match_id")))
    if matches:
        fetch_seats(matches)
    for match in matches:
        yield match, [seat for seat in match.seated if seat.player_id in pks]


def stop_match(*, match: Match) -> None:
    """End the match where it stands, if it is not over already."""

    def change(draft: Draft) -> None:
        if not draft.position.state.over:
            draft.play(engine.STOP, Move.Actor.SERVER)

    write(match, change)

"""The first step of the analysis: from the new rows of matches' logs to `Answer` rows."""

import logging
from collections import OrderedDict, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple
from uuid import UUID
from zoneinfo import ZoneInfo

import msgspec
from django.db import DataError, IntegrityError, transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.db.models.functions import Coalesce

from analytics import model
from analytics.log_readers import LogRow, PlayClock, round_answer
from analytics.model.card_play import PlaySkill
from analytics.model.evidence import MatchReader, Row
from analytics.models import Answer, CardPlay, Cursor, TimePlayed
from analytics.saving import Drawn, save_drawn
from analytics.version import VERSION
from common.prepared import prepared
from games import engine
from games.models import Faces, Match, Move, Round, Seat
from school.models import Role

logger = logging.getLogger(__name__)

# To a transaction. Moves wait for it, so it must hold the write lock for only a few milliseconds.
BATCH_ROWS = 500
BATCH_MATCHES = 100
MAX_CACHED_READERS = 2000
# Until a match is over its time is stored in steps of this, so that few answers rewrite it.
TIME_STEP_SECONDS = 20


class _CachedReader(NamedTuple):
    """A reader as it stood after `row`. The log only grows, so it can go on from there."""

    # None for a round, whose rows are each read alone.
    setup: engine.Setup | None
    zone: ZoneInfo
    row: int
    reader: MatchReader | None
    clock: PlayClock


# For the unfinished matches that this process read last. Any other is read from its first row.
_cached_readers: OrderedDict[UUID, _CachedReader] = OrderedDict()


def unread(matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.alias(read_to=Coalesce("cursor__read_to", 0)).filter(
        is_try_out=False, log_length__gt=F("read_to")
    )


def outdated(matches: QuerySet[Match]) -> QuerySet[Match]:
    """Those that another version read."""
    others = Cursor.objects.filter(has_failed=False).exclude(version=VERSION)
    return matches.filter(pk__in=others.values("pk"))


def read_matches(matches: QuerySet[Match]) -> int:
    """Bring the matches' answers up to date. Returns how many failed."""
    chosen = unread(matches).order_by("active_at")
    return sum(map(_read, _batches(chosen.values_list("pk", F("log_length") - F("read_to")))))


def reread_matches(matches: QuerySet[Match]) -> int:
    """Draw all the matches' answers again. Returns how many failed."""
    failures = 0
    for batch in _batches(matches.order_by("active_at").values_list("pk", "log_length")):
        # So that this is not lost if another worker saves one of them first.
        _change_cursors(batch, version="")
        failures += _read(batch)
    return failures


def _read(match_ids: list[UUID]) -> int:
    return len(match_ids) - _save_what_can_be(list(_draw_all(match_ids)))


def rewind(match_ids: Collection[UUID]) -> None:
    """Have the matches read from their first row. What they gave before stays until then."""
    _change_cursors(match_ids, read_to=0)


@transaction.atomic
def _change_cursors(match_ids: Collection[UUID], **changes: object) -> None:
    Cursor.objects.bulk_create([Cursor(match_id=pk) for pk in match_ids], ignore_conflicts=True)
    Cursor.objects.filter(pk__in=match_ids).update(revision=F("revision") + 1, **changes)


def _batches(lengths: Iterable[tuple[UUID, int]]) -> Iterator[list[UUID]]:
    batch: list[UUID] = []
    rows = 0
    for pk, length in lengths:
        batch.append(pk)
        rows += length
        if rows >= BATCH_ROWS or len(batch) == BATCH_MATCHES:
            yield batch
            batch, rows = [], 0
    if batch:
        yield batch


def _draw_all(match_ids: list[UUID]) -> Iterator[Drawn]:
    # Cursors come first: whatever changes after this also changes a revision, and is not lost.
    cursors = Cursor.objects.in_bulk(match_ids)
    students: defaultdict[UUID, dict[int, int]] = defaultdict(dict)
    seats = Seat.objects.filter(match__in=match_ids, player__role=Role.STUDENT)
    for pk, number, student in seats.values_list("match", "number", "player"):
        students[pk][number] = student
    if unseated := set(match_ids).difference(students):
        for pk, student in Round.objects.filter(pk__in=unseated).values_list("pk", "student"):
            students[pk][0] = student

    reminded = _seats_with_seen_cards(match_ids)
    for match in _matches(match_ids):
        try:
            cursor = cursors.get(match.pk) or Cursor(match_id=match.pk)
            yield _draw(match, cursor, students[match.pk], reminded[match.pk])
        except Exception:
            _mark_failed(match.pk)


def _seats_with_seen_cards(match_ids: list[UUID]) -> defaultdict[UUID, set[int]]:
    """Those of children with that support, and of whoever shares their tablet."""
    seats = Seat.objects.annotate(tablet=Coalesce("guest_of", "number"))
    supported = seats.filter(
        match=OuterRef("match"), tablet=OuterRef("tablet"), shows_seen_cards=True
    )
    found = defaultdict(set)
    for pk, number in seats.filter(Exists(supported), match__in=match_ids).values_list(
        "match", "number"
    ):
        found[pk].add(number)
    return found


def _mark_failed(match_id: UUID) -> None:
    logger.exception("Match %s cannot be analysed", match_id)
    if Match.objects.filter(pk=match_id).exists():
        _change_cursors([match_id], has_failed=True, read_to=0)


def _draw(match: Match, cursor: Cursor, students: dict[int, int], reminded: set[int]) -> Drawn:
    """`reminded`: the seats whose seen cards stayed in view, and so needed no memory."""
    drawn = Drawn(cursor, match.log_length, cursor.read_to if cursor.version == VERSION else 0)
    if match.is_try_out or hasattr(match, "left_out"):
        return drawn
    if not match.is_round and match.has_other_rules:
        if cursor.read_to < match.log_length:
            logger.warning("Match %s has other rules, so it gives no more answers.", match.pk)
        drawn.keeps_stored = True
        return drawn
    cached = _reader_for(match, drawn.after)
    for row in map(LogRow._make, _log(match.pk, cached.row, match.log_length)):
        cached.clock.read(row)
        answer = _read_move(cached.reader, row) if cached.reader else round_answer(row, cached.zone)
        if answer and row.number > drawn.after and row.seat in students:
            drawn.answers.append(_row(answer, students[row.seat], match.pk, row))
    if cached.reader:
        drawn.card_play = _card_play(match, cached.reader, students, reminded)
    drawn.time_played = _time_played(match, cached.clock, students)
    if not match.is_over:
        _cached_readers[match.pk] = cached._replace(row=match.log_length)
        if len(_cached_readers) > MAX_CACHED_READERS:
            _cached_readers.popitem(last=False)
    return drawn


def _reader_for(match: Match, after: int) -> _CachedReader:
    """One that has read up to `after`, or else a new one."""
    setup, zone = None if match.is_round else match.setup, match.school.zone
    cached = _cached_readers.pop(match.pk, None)
    if cached and (cached.setup, cached.zone, cached.row) == (setup, zone, after):
        return cached
    shows_numbers = Faces(match.faces).shows_numbers
    reader = MatchReader(setup, shows_numbers=shows_numbers, zone=zone) if setup else None
    clock = PlayClock(seats=match.players, started_at=match.started_at, zone=zone)
    return _CachedReader(setup, zone, 0, reader, clock)


def _read_move(reader: MatchReader, row: LogRow) -> model.Answer | None:
    question = msgspec.convert(row.question, engine.Question) if row.question else None
    move, by_child = engine.Move(row.seat, row.verb, row.value), row.actor == Move.Actor.CHILD
    return reader.read(Row(move, by_child, row.at, row.kind, question, row.version, row.seconds))


def _card_play(
    match: Match, reader: MatchReader, students: dict[int, int], reminded: set[int]
) -> list[CardPlay]:
    return [
        CardPlay(
            student_id=students[seat],
            match_id=match.pk,
            day=match.started_at.astimezone(match.school.zone).date(),
            remembered=0 if seat in reminded else counts[PlaySkill.MEMORY, True],
            forgotten=0 if seat in reminded else counts[PlaySkill.MEMORY, False],
            good_choices=counts[PlaySkill.STRATEGY, True],
            poor_choices=counts[PlaySkill.STRATEGY, False],
        )
        for seat, counts in reader.card_play.items()
        if seat in students
    ]


def _time_played(match: Match, clock: PlayClock, students: dict[int, int]) -> list[TimePlayed]:
    step = 1 if match.is_over else TIME_STEP_SECONDS
    return [
        TimePlayed(
            student_id=students[seat],
            match_id=match.pk,
            day=day,
            is_round=match.is_round,
            seconds=seconds - seconds % step,
        )
        for (seat, day), seconds in clock.seconds.items()
        if seat in students and seconds >= step
    ]


def _matches(match_ids: Collection[UUID]) -> QuerySet[Match]:
    return (
        Match.objects.filter(pk__in=match_ids)
        .defer("snapshot", "memories", "focus", "words")
        .select_related("school", "left_out")
    )


@prepared
def _log(match_id: UUID, after: int, last: int) -> QuerySet[Move, Any]:
    rows = Move.objects.filter(match=match_id, number__gt=after, number__lte=last)
    return rows.values_list(*LogRow._fields)


def _row(answer: model.Answer, student: int, match: UUID, row: LogRow) -> Answer:
    assert answer.day is not None
    fields = msgspec.structs.asdict(answer)
    fields |= {"at": row.at, "day": date.fromordinal(answer.day), "numbers": list(answer.numbers)}
    return Answer(student_id=student, match_id=match, number=row.number, **fields)


def _save_what_can_be(drawn: Sequence[Drawn]) -> int:
    """Returns how many were saved. A match whose rows the database refuses holds up no other."""
    try:
        save_drawn(drawn)
    except (DataError, IntegrityError):
        if len(drawn) > 1:
            return sum(_save_what_can_be([each]) for each in drawn)
        _mark_failed(drawn[0].cursor.pk)
        return 0
    return len(drawn)

"""The first step of the analysis: from the new rows of matches' logs to `Answer` rows."""

import logging
from collections import OrderedDict, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, NamedTuple
from uuid import UUID
from zoneinfo import ZoneInfo

import msgspec
from django.db import DataError, IntegrityError, transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce

from analytics import model
from analytics.folding import mark_changed
from analytics.model.card_play import PlaySkill
from analytics.model.evidence import MatchReader, Row
from analytics.models import Answer, CardPlay, Cursor
from common.prepared import insert, prepared, update
from games import engine
from games.models import Faces, Match, Move, Seat
from school.models import Role

logger = logging.getLogger(__name__)

# To a transaction. Moves wait for it, so it must hold the write lock for only a few milliseconds.
BATCH_ROWS = 500
BATCH_MATCHES = 10
MAX_CACHED_READERS = 2000


class _CachedReader(NamedTuple):
    """A reader as it stood after `row`. The log only grows, so it can go on from there."""

    setup: engine.Setup
    zone: ZoneInfo
    row: int
    reader: MatchReader


# For the unfinished matches that this process read last. Any other is read from its first row.
_cached_readers: OrderedDict[UUID, _CachedReader] = OrderedDict()


@dataclass
class _Drawn:
    """What one match's log gave, ready to be saved."""

    cursor: Cursor
    read_to: int
    answers: list[Answer] = field(default_factory=list)
    card_play: list[CardPlay] = field(default_factory=list)


def unread(matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.alias(read_to=Coalesce("cursor__read_to", 0)).filter(
        is_try_out=False, log_length__gt=F("read_to")
    )


def read_matches(matches: QuerySet[Match], *, again: bool = False) -> int:
    """Bring the matches' answers up to date, or draw them all `again`. Returns how many failed."""
    chosen = matches if again else unread(matches)
    rows = F("log_length") if again else F("log_length") - F("read_to")
    lengths = list(chosen.order_by("active_at").values_list("pk", rows))
    failures = 0
    for batch in _batches(lengths):
        if again:
            rewind(batch)
        failures += len(batch) - _save_what_can_be(list(_draw_all(batch)))
    return failures


def rewind(match_ids: Collection[UUID]) -> None:
    """Have the matches read from their first row. What they gave before stays until then."""
    with transaction.atomic():
        Cursor.objects.bulk_create([Cursor(match_id=pk) for pk in match_ids], ignore_conflicts=True)
        Cursor.objects.filter(pk__in=match_ids).update(read_to=0, revision=F("revision") + 1)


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


def _draw_all(match_ids: list[UUID]) -> Iterator[_Drawn]:
    # Cursors come first: whatever changes after this also changes a revision, and is not lost.
    cursors = {cursor.match_id: cursor for cursor in _cursors(match_ids)}
    if new := [Cursor(match_id=pk) for pk in match_ids if pk not in cursors]:
        Cursor.objects.bulk_create(new, ignore_conflicts=True)
        cursors |= {cursor.match_id: cursor for cursor in new}
    students: defaultdict[UUID, dict[int, int]] = defaultdict(dict)
    for pk, number, student in _children_at(match_ids):
        students[pk][number] = student

    for match in _matches(match_ids):
        try:
            yield _draw(match, cursors[match.pk], students[match.pk])
        except Exception:
            _mark_failed(match.pk)


def _mark_failed(match_id: UUID) -> None:
    logger.exception("Match %s cannot be analysed", match_id)
    Cursor.objects.filter(pk=match_id).update(has_failed=True)


def _draw(match: Match, cursor: Cursor, students: dict[int, int]) -> _Drawn:
    drawn = _Drawn(cursor, match.log_length)
    if match.is_try_out or hasattr(match, "left_out"):
        return drawn
    setup, zone = match.setup, match.school.zone
    cached = _cached_readers.pop(match.pk, None)
    if cached and (cached.setup, cached.zone, cached.row) == (setup, zone, cursor.read_to):
        reader, after = cached.reader, cached.row
    else:
        shows_numbers = Faces(match.faces).shows_numbers
        reader, after = MatchReader(setup, shows_numbers=shows_numbers, zone=zone), 0
    for number, kind, actor, seat, verb, value, asked, at, version in _log(
        match.pk, after, match.log_length
    ):
        question = msgspec.convert(asked, engine.Question) if asked else None
        move = engine.Move(seat, verb, value)
        answer = reader.read(Row(move, actor == Move.Actor.CHILD, at, kind, question, version))
        if answer and number > cursor.read_to and seat in students:
            drawn.answers.append(_row(answer, students[seat], match.pk, number, at))
    drawn.card_play = [
        CardPlay(
            student_id=students[seat],
            match_id=match.pk,
            day=match.started_at.astimezone(zone).date(),
            remembered=counts[PlaySkill.MEMORY, True],
            forgotten=counts[PlaySkill.MEMORY, False],
            good_choices=counts[PlaySkill.STRATEGY, True],
            poor_choices=counts[PlaySkill.STRATEGY, False],
        )
        for seat, counts in reader.card_play.items()
        if seat in students
    ]
    if not match.is_over:
        _cached_readers[match.pk] = _CachedReader(setup, zone, match.log_length, reader)
        if len(_cached_readers) > MAX_CACHED_READERS:
            _cached_readers.popitem(last=False)
    return drawn


@prepared
def _cursors(match_ids: Collection[UUID]) -> QuerySet[Cursor]:
    return Cursor.objects.filter(pk__in=match_ids)


@prepared
def _children_at(match_ids: Collection[UUID]) -> QuerySet[Seat, Any]:
    seats = Seat.objects.filter(match__in=match_ids, player__role=Role.STUDENT)
    return seats.values_list("match", "number", "player")


@prepared
def _matches(match_ids: Collection[UUID]) -> QuerySet[Match]:
    return (
        Match.objects.filter(pk__in=match_ids)
        .defer("snapshot", "memories", "focus", "words")
        .select_related("school", "left_out")
    )


@prepared
def _log(match_id: UUID, after: int, last: int) -> QuerySet[Move, Any]:
    return Move.objects.filter(match=match_id, number__gt=after, number__lte=last).values_list(
        "number", "kind", "actor", "seat", "verb", "value", "question", "at", "version"
    )


def _row(answer: model.Answer, student: int, match: UUID, number: int, at: datetime) -> Answer:
    assert answer.day is not None
    fields = msgspec.structs.asdict(answer) | {"at": at, "day": date.fromordinal(answer.day)}
    return Answer(student_id=student, match_id=match, number=number, **fields)


def _save_what_can_be(drawn: Sequence[_Drawn]) -> int:
    """Returns how many were saved. A match whose rows the database refuses holds up no other."""
    try:
        _save(drawn)
    except (DataError, IntegrityError):
        if len(drawn) > 1:
            return sum(_save_what_can_be([each]) for each in drawn)
        _mark_failed(drawn[0].cursor.pk)
        return 0
    return len(drawn)


@transaction.atomic
def _save(drawn: Sequence[_Drawn]) -> None:
    won = [each for each in drawn if _advance(each.cursor, each.read_to)]
    if replaced := [each.cursor.pk for each in won if not each.cursor.read_to]:
        old = Answer.objects.filter(match__in=replaced).order_by()
        mark_changed(set(old.values_list("student", flat=True)), from_scratch=True)
        old.delete()
    answers = [answer for each in won for answer in each.answers]
    insert(answers)
    mark_changed({answer.student_id for answer in answers})
    CardPlay.objects.filter(match__in=[each.cursor.pk for each in won]).delete()
    insert([play for each in won for play in each.card_play])


def _advance(cursor: Cursor, read_to: int) -> bool:
    unchanged = {"match": cursor.pk, "revision": cursor.revision}
    return update(
        Cursor, unchanged, read_to=read_to, revision=cursor.revision + 1, has_failed=False
    )

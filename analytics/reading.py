"""The first step of the analysis: from the new rows of matches' logs to `Answer` rows."""

import logging
from collections import OrderedDict, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date, datetime
from typing import Any, NamedTuple
from uuid import UUID
from zoneinfo import ZoneInfo

import msgspec
from django.db import DataError, IntegrityError, transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce

from analytics import model
from analytics.model.card_play import PlaySkill
from analytics.model.evidence import MatchReader, Row
from analytics.models import Answer, CardPlay, Cursor
from analytics.saving import Drawn, save_drawn
from analytics.version import VERSION
from common.prepared import prepared
from games import engine
from games.models import Faces, Match, Move, Seat
from school.models import Role

logger = logging.getLogger(__name__)

# To a transaction. Moves wait for it, so it must hold the write lock for only a few milliseconds.
BATCH_ROWS = 500
BATCH_MATCHES = 100
MAX_CACHED_READERS = 2000


class _CachedReader(NamedTuple):
    """A reader as it stood after `row`. The log only grows, so it can go on from there."""

    setup: engine.Setup
    zone: ZoneInfo
    row: int
    reader: MatchReader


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

    for match in _matches(match_ids):
        try:
            cursor = cursors.get(match.pk) or Cursor(match_id=match.pk)
            yield _draw(match, cursor, students[match.pk])
        except Exception:
            _mark_failed(match.pk)


def _mark_failed(match_id: UUID) -> None:
    logger.exception("Match %s cannot be analysed", match_id)
    if Match.objects.filter(pk=match_id).exists():
        _change_cursors([match_id], has_failed=True, read_to=0)


def _draw(match: Match, cursor: Cursor, students: dict[int, int]) -> Drawn:
    drawn = Drawn(cursor, match.log_length, cursor.read_to if cursor.version == VERSION else 0)
    if match.is_try_out or hasattr(match, "left_out"):
        return drawn
    if match.has_other_rules:
        if cursor.read_to < match.log_length:
            logger.warning("Match %s has other rules, so it gives no more answers.", match.pk)
        drawn.keeps_stored = True
        return drawn
    setup, zone = match.setup, match.school.zone
    cached = _cached_readers.pop(match.pk, None)
    if cached and (cached.setup, cached.zone, cached.row) == (setup, zone, drawn.after):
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
        if answer and number > drawn.after and seat in students:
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
    fields = msgspec.structs.asdict(answer)
    fields |= {"at": at, "day": date.fromordinal(answer.day), "numbers": list(answer.numbers)}
    return Answer(student_id=student, match_id=match, number=number, **fields)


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

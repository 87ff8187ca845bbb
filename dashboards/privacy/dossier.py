"""Everything that is stored about one child, and nothing that names another."""

from typing import Any

from django.apps import apps
from django.db.models import Model
from msgspec import to_builtins

from analytics.minutes import time_of
from analytics.selectors import insight_of
from dashboards.minutes import in_minutes
from games.models import Match, Move, Round, Seat
from privacy.models import Grant
from school.models import User
from tutoring import garden
from tutoring.models import SupportGroup

# Ways in, which would let the file's holder sign in, and a class's words, which may be names.
WITHHELD = frozenset({"password", "picture_password", "card_secret", "digest", "prefix", "words"})
MATCH_FIELDS = ("id", "game", "options", "faces", "started_at", "ended_at")
SUPPORT_FIELDS = ("shows_seen_cards", "shows_ten_frames", "pace")
LOG_FIELDS = ("number", "at", "kind", "actor", "seat", "verb", "value", "question", "seconds")


def dossier_of(student: User) -> dict[str, Any]:
    insight = insight_of(student)
    # A child who plays through the API opens no page that would grow it.
    grown = garden.grow(insight=insight)
    findings = {"open": insight.findings, "dismissed": insight.dismissed, "mended": insight.mended}
    seats = student.seats.filter(is_unasked=False).select_related("match")
    rounds = student.rounds.select_related("match")
    return {
        "child": User.objects.values(*_fields(User)).get(pk=student.pk),
        "school": student.school.name,
        "classes": [school_class.name for school_class in student.classes.all()],
        "former_classes": [school_class.name for school_class in student.former_classes.all()],
        "learner_model": to_builtins(insight.learner),
        "statuses": to_builtins(insight.statuses),
        "findings": to_builtins(findings),
        "tables": _tables(student),
        "matches": [_match(seat) for seat in seats.order_by("pk")],
        "rounds": [_round(each) for each in rounds.order_by("match__started_at")],
        "support_groups": list(
            SupportGroup.objects.filter(members__student=student).values(*_fields(SupportGroup))
        ),
        "fluency": to_builtins(insight.fluency),
        "minutes": in_minutes(time_of([student])[student.pk]),
        "garden": garden.record_of(grown),
    }


def _fields(model: type[Model]) -> list[str]:
    names = (field.attname for field in model._meta.concrete_fields)
    return [name for name in names if name not in WITHHELD]


def _tables(student: User) -> dict[str, list[dict[str, Any]]]:
    """The rows of every table that points at the child, so that a new table is not forgotten."""
    found: dict[str, list[dict[str, Any]]] = {}
    for model in apps.get_models():
        for field in model._meta.concrete_fields:
            if field.related_model is User and model not in (Seat, Round, Grant):
                rows = model._base_manager.filter(**{field.name: student}).values(*_fields(model))
                found.setdefault(model._meta.label_lower, []).extend(rows)
    return {label: rows for label, rows in found.items() if rows}


def _round(round: Round) -> dict[str, Any]:
    match = round.match
    return {
        "id": match.pk,
        "kind": round.kind,
        "started_at": match.started_at,
        "ended_at": match.ended_at,
        "log": list(match.log.values(*LOG_FIELDS)),
    }


def _match(seat: Seat) -> dict[str, Any]:
    match: Match = seat.match
    return {
        **{name: getattr(match, name) for name in MATCH_FIELDS},
        "players": match.players,
        "own_seat": seat.number,
        "supports": {name: getattr(seat, name) for name in SUPPORT_FIELDS},
        "layout": match.layout if match.is_over else None,
        "second_looks": [look.fact for look in seat.second_looks.all()],
        # Other seats' moves are part of the child's match. Their hints and second looks are not.
        "log": [
            row
            for row in Move.objects.filter(match=match).values(*LOG_FIELDS)
            if row["kind"] == Move.Kind.MOVE or row["seat"] == seat.number
        ],
    }

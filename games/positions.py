"""The position that each match had when this process last saw it, to save restoring it again."""

from collections import OrderedDict
from typing import TYPE_CHECKING
from uuid import UUID

from msgspec import msgpack

from games.engine import Position

if TYPE_CHECKING:
    from games.models import Match

MATCHES_KEPT = 1000

_kept: OrderedDict[UUID, tuple[bytes, Position]] = OrderedDict()


def position_of(match: "Match") -> Position:
    source, position = _kept.get(match.pk, (None, None))
    if position is None or source != _source(match):
        position = Position.restore(match.setup, match.snapshot)
        keep(match, position)
    return position


def keep(match: "Match", position: Position) -> None:
    """`position` is the one of which the match's snapshot was made."""
    _kept.pop(match.pk, None)
    _kept[match.pk] = _source(match), position
    if len(_kept) > MATCHES_KEPT:
        _kept.popitem(last=False)


def _source(match: "Match") -> bytes:
    """All that a position is made from, so that a kept one is never out of date."""
    parts = [match.game, match.players, match.options, match.layout, match.snapshot]
    return msgpack.encode([match.rules_version, *parts], order="sorted")

"""The position that each match had when this process last saw it, to save restoring it again."""

from collections import OrderedDict
from typing import TYPE_CHECKING
from uuid import UUID

from msgspec import msgpack

from games.engine import Position

if TYPE_CHECKING:
    from games.models import Match

MAX_MATCHES = 1000

_cache: OrderedDict[UUID, tuple[bytes, Position]] = OrderedDict()


def position_of(match: "Match") -> Position:
    key, position = _cache.get(match.pk, (None, None))
    if position is None or key != _cache_key(match):
        position = Position.restore(match.setup, match.snapshot)
        cache_position(match, position)
    return position


def cache_position(match: "Match", position: Position) -> None:
    """`position` is the one of which the match's snapshot was made. A finished one is dropped."""
    _cache.pop(match.pk, None)
    if not position.state.over:
        _cache[match.pk] = _cache_key(match), position
    if len(_cache) > MAX_MATCHES:
        _cache.popitem(last=False)


def _cache_key(match: "Match") -> bytes:
    """All that a position is made from, so that a cached one is never out of date."""
    parts = [match.game, match.players, match.options, match.layout, match.snapshot]
    return msgpack.encode([match.rules_version, *parts], order="sorted")

"""How a match begins: its game, options and deal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from msgspec import json

from games.engine.catalogue import RULES_VERSION, Game, find_game, has_same_rules
from games.engine.errors import SetupError
from games.engine.rules import Rules
from games.engine.state import Layout


@dataclass(frozen=True)
class Setup:
    game: Game
    rules: Rules[Any]
    layout: Layout

    @property
    def options(self) -> dict[str, Any]:
        """Every option, defaults included, so that a later change of default changes no match."""
        values = {name: getattr(self.rules, name) for name in self.rules.offered()}
        # Through JSON, so that they equal the same options read from a record or the database.
        return json.decode(json.encode(values), type=dict[str, Any])

    def as_record(self) -> dict[str, Any]:
        """A match record with no moves."""
        record = {"game": self.game.key, "players": self.rules.players, "options": self.options}
        return with_deal(record, self.layout, RULES_VERSION)


def with_deal(record: Mapping[str, Any], layout: Sequence[int], version: int) -> dict[str, Any]:
    """A record leaves out an empty layout, and the first version of the rules."""
    dealt = {"layout": list(layout)} if layout else {}
    return {**record, **dealt, **({} if version == 1 else {"rules_version": version})}


def deal(game: str, options: Mapping[str, object], *, players: int = 2, rng: Random) -> Setup:
    """Set a match up with a fair shuffle."""
    found = find_game(game)
    rules = found.configure(options, players)
    return Setup(found, rules, tuple(rng.sample(rules.deck, len(rules.deck))))


def read_setup(record: Mapping[str, object]) -> Setup:
    """The set-up that a match record describes, or a SetupError that says what is wrong."""
    game = find_game(record.get("game"))
    version = record.get("rules_version", 1)
    if type(version) is not int:
        raise SetupError("rules_version must be a whole number.")
    if not has_same_rules(game.key, version):
        raise SetupError(
            f"This match was played by version {version} of the rules, and this Flipsum has "
            f"version {RULES_VERSION}. Replay it with the release that recorded it."
        )
    players, options = record.get("players"), record.get("options", {})
    if type(players) is not int:
        raise SetupError("players must be a whole number.")
    if not isinstance(options, dict):
        raise SetupError("options must be an object.")
    rules = game.configure(options, players)
    return Setup(game, rules, _read_layout(record.get("layout"), rules.deck))


def _read_layout(layout: object, deck: Layout) -> Layout:
    if not deck:
        if layout not in (None, []):
            raise SetupError("This game has no layout.")
        return ()
    if (
        not isinstance(layout, list)
        or any(type(card) is not int for card in layout)
        or tuple(sorted(layout)) != deck
    ):
        raise SetupError(f"layout must be these {len(deck)} cards in any order: {list(deck)}.")
    return tuple(layout)

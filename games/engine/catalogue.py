"""The twenty games of Gordon R. Scott's booklet, in its order, each a setting of one mechanism."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from games.engine.comparing import Comparing
from games.engine.counting import Count, Counting
from games.engine.errors import SetupError
from games.engine.goals import GoalRace, Goals
from games.engine.guessing import Guessing
from games.engine.hands import Hand
from games.engine.pairs import Pairs
from games.engine.rules import Rules
from games.engine.totals import PushedTotal, SharedTotal, TotalRace

# Stored with each match. Raise it with any change that makes an old log replay differently.
RULES_VERSION = 1
# The games that each later version changed. A version that is not listed changed them all.
GAMES_CHANGED: dict[int, set[str]] = {}

TWO = range(2, 3)
TWO_TO_FOUR = range(2, 5)


@dataclass(frozen=True)
class Game:
    key: str
    section: str
    min_age: int
    players: range
    rules: Rules[Any]

    def configure(self, options: Mapping[str, object], players: int = 2) -> Rules[Any]:
        """The rules for a match with these options, or a SetupError that says what is wrong."""
        if players not in self.players:
            fewest, most = self.players[0], self.players[-1]
            allowed = f"{fewest} to {most}" if fewest < most else f"{most}"
            raise SetupError(f"{self.key} is for {allowed} players.")
        return self.rules.configure(options, players)


_GAMES = (
    Game("matching", "A", 4, TWO_TO_FOUR, Pairs()),
    Game("match-a-goal", "A", 5, TWO_TO_FOUR, Pairs(with_goals=True)),
    Game("counting-race", "B", 5, TWO, Counting(count=Count.ONES)),
    Game("tens-race", "B", 5, TWO, Counting(count=Count.TENS)),
    Game("teens-race", "B", 5, TWO, Counting(count=Count.TEENS)),
    Game("more-or-less", "C", 5, TWO, Guessing()),
    Game("bigger-one-place", "C", 4, TWO_TO_FOUR, Comparing(digits=1)),
    Game("bigger-two-places", "C", 5, TWO_TO_FOUR, Comparing(digits=2)),
    Game("adding", "D", 6, TWO_TO_FOUR, Goals.full_range(Hand.TWO)),
    Game("making-nines", "D", 6, TWO_TO_FOUR, Pairs(target=9)),
    Game("adding-two-or-three", "D", 6, TWO_TO_FOUR, Goals.full_range(Hand.TWO_OR_THREE)),
    Game("adding-plus-ten", "D", 6, TWO_TO_FOUR, Goals.full_range(Hand.PLUS_TEN)),
    Game("adding-three-cards", "D", 7, TWO_TO_FOUR, Goals.full_range(Hand.THREE)),
    Game(
        "adding-race",
        "D",
        7,
        TWO,
        GoalRace(
            hand=Hand.TWO,
            hands=(Hand.TWO, Hand.TWO_OR_THREE, Hand.PLUS_TEN, Hand.THREE),
            courses=((5, 15), (15, 5)),
        ),
    ),
    Game("adding-to-fifty", "D", 8, TWO_TO_FOUR, SharedTotal()),
    Game("fifty-race", "D", 8, TWO_TO_FOUR, TotalRace()),
    Game("fifty-or-under", "D", 7, TWO, PushedTotal()),
    Game("subtracting", "D", 7, TWO_TO_FOUR, Goals.full_range(Hand.DIFFERENCE)),
    Game("subtracting-plus-ten", "D", 7, TWO_TO_FOUR, Goals.full_range(Hand.DIFFERENCE_PLUS_TEN)),
    Game(
        "subtracting-race",
        "D",
        7,
        TWO,
        GoalRace(hand=Hand.DIFFERENCE, courses=((0, 9), (9, 0)), mirrored=True),
    ),
)
CATALOGUE: Mapping[str, Game] = MappingProxyType({game.key: game for game in _GAMES})


def find_game(key: object) -> Game:
    if isinstance(key, str) and key in CATALOGUE:
        return CATALOGUE[key]
    cause = f"There is no game {key!r:.40}." if isinstance(key, str) else "game must be a name."
    raise SetupError(f"{cause} The games are: {', '.join(CATALOGUE)}.")


def has_same_rules(game: str, version: int) -> bool:
    """Whether a game was played under that `RULES_VERSION` exactly as it is now."""
    later = range(version + 1, RULES_VERSION + 1)
    return 1 <= version <= RULES_VERSION and not any(
        game in GAMES_CHANGED.get(each, {game}) for each in later
    )

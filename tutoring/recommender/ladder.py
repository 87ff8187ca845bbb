"""The games and options that may be recommended, by the booklet's ages, order and advice."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from games.engine import CATALOGUE, Rules

YOUNGEST = 4


@dataclass(frozen=True, eq=False)
class Rung:
    game: str
    options: Mapping[str, Any]
    # The age whose children start here, before anything is known of them.
    starts: int | None = None
    # Fewer points win where the usual five would take over ten minutes.
    points: int | None = None

    @property
    def min_age(self) -> int:
        return CATALOGUE[self.game].min_age

    @property
    def options_to_play(self) -> Mapping[str, Any]:
        return {**self.options, "points": self.points} if self.points else self.options

    @cached_property
    def rules(self) -> Rules[Any]:
        return CATALOGUE[self.game].configure(self.options)


def _goals(low: int, high: int) -> dict[str, int]:
    return {"low": low, "high": high}


LADDER = (
    Rung("matching", {}, starts=4),
    Rung("bigger-one-place", {"want": "bigger"}),
    Rung("bigger-one-place", {"want": "smaller"}),
    Rung("match-a-goal", {}),
    Rung("counting-race", {"directions": ["up", "up"]}, starts=5),
    Rung("counting-race", {"directions": ["up", "down"]}),
    Rung("tens-race", {}),
    Rung("teens-race", {}),
    Rung("more-or-less", {}),
    Rung("bigger-two-places", {}),
    Rung("making-nines", {"target": 9}),
    Rung("adding", _goals(0, 10), starts=6),
    Rung("making-nines", {"target": 10}),
    Rung("adding-two-or-three", _goals(0, 10)),
    Rung("adding", _goals(10, 18), starts=8),
    Rung("adding-two-or-three", _goals(10, 18), points=2),
    Rung("adding-plus-ten", _goals(10, 20), points=3),
    Rung("adding-plus-ten", _goals(18, 28), points=2),
    Rung("adding-three-cards", _goals(6, 15), points=3),
    Rung("adding-race", {"hand": "two", "courses": [[9, 4], [9, 14]]}),
    Rung("fifty-or-under", {"target": 20}),
    Rung("subtracting", _goals(0, 9)),
    Rung("adding-three-cards", _goals(12, 21), points=3),
    Rung("subtracting-plus-ten", _goals(0, 10)),
    Rung("subtracting-race", {"courses": [[1, 6], [6, 1]]}),
    Rung("adding-race", {"hand": "plus-ten", "courses": [[13, 16], [16, 13]]}),
    Rung("subtracting-plus-ten", _goals(10, 19)),
    Rung("fifty-or-under", {"target": 50}),
    Rung("adding-to-fifty", {"target": 50}),
    Rung("fifty-race", {"target": 50}),
)


def rungs_for(age: int) -> list[Rung]:
    return [rung for rung in LADDER if rung.min_age <= max(age, YOUNGEST)]


def first_rung(age: int, placed_at: int | None = None) -> Rung:
    """The last rung for the child's age, up to where children of the age `placed_at` start."""
    starts_at = max(placed_at or age, YOUNGEST)
    start = [rung for rung in LADDER if rung.starts and rung.starts <= starts_at][-1]
    return [rung for rung in rungs_for(age) if LADDER.index(rung) <= LADDER.index(start)][-1]

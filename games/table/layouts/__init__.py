"""One layout for each of the engine's mechanisms."""

from typing import Any

from games.table.layouts.base import Layout
from games.table.layouts.comparing import CompareLayout
from games.table.layouts.counting import CountingLayout
from games.table.layouts.goals import GoalLayout
from games.table.layouts.guessing import GuessLayout
from games.table.layouts.pairs import PairLayout
from games.table.layouts.totals import TotalLayout

LAYOUTS: dict[str, type[Layout[Any, Any]]] = {
    "pairs": PairLayout,
    "counting": CountingLayout,
    "guessing": GuessLayout,
    "comparing": CompareLayout,
    "goals": GoalLayout,
    "totals": TotalLayout,
}

"""Hand a turn to the module that plays its mechanism."""

from collections.abc import Callable
from typing import Any

from games.bots import comparing, counting, goals, guessing, pairs, pushing, totals
from games.bots.turns import Turn
from games.engine import Move
from games.engine.comparing import Comparing
from games.engine.counting import Counting
from games.engine.goals import Attempts
from games.engine.guessing import Guessing
from games.engine.pairs import Pairs
from games.engine.totals import PushedTotal, SharedTotal

_TACTICS: dict[type, Callable[[Turn, Any, Any], Move]] = {
    Pairs: pairs.play,
    Counting: counting.play,
    Guessing: guessing.play,
    Comparing: comparing.play,
    Attempts: goals.play,
    SharedTotal: totals.play,
    PushedTotal: pushing.play,
}


def play(turn: Turn) -> Move:
    view = turn.view
    if not view.legal:
        raise ValueError(f"Seat {view.seat} has no move to make.")
    if claim := view.state.claim:
        agrees = turn.answer == claim.value
        return turn.move("accept") if agrees else turn.move("protest", turn.answer)
    tactic = next(_TACTICS[kind] for kind in type(view.rules).__mro__ if kind in _TACTICS)
    return tactic(turn, view.rules, view.state)

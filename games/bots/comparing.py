"""Bigger or smaller: the draw is luck, and the only choice is the order of two digits."""

from games.bots.turns import Turn
from games.engine import Move
from games.engine.comparing import CompareState, Comparing


def play(turn: Turn, rules: Comparing, state: CompareState) -> Move:
    if "flip" in turn.view.legal:
        return turn.any("flip")
    if numbers := turn.values("arrange"):
        best = max(numbers) if rules.want == "bigger" else min(numbers)
        return turn.move("arrange", best) if turn.careful else turn.any("arrange")
    return turn.move("judge" if "judge" in turn.view.legal else "announce", turn.answer)

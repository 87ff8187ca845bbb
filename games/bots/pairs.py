"""Pairs: flip a pair that is remembered, and otherwise look at new cards."""

from games.bots.turns import Turn
from games.bots.ways import can_make, steer
from games.engine import Move
from games.engine.pairs import Pairs, PairState


def play(turn: Turn, rules: Pairs, state: PairState) -> Move:
    if "take" in turn.view.legal:
        return turn.move("take" if turn.answer else "pass")
    if goals := turn.values("goal"):
        in_view = [goal for goal in goals if can_make((goal, goal), turn.known)]
        return turn.move("goal", turn.rng.choice(in_view if in_view and turn.careful else goals))
    goal = state.goal(state.turn)
    numbers = range(10) if goal is None else (goal,)
    pairs = [(number, rules.partner(number)) for number in numbers]
    ways = [pair for pair in pairs if pair[1] in range(10)]
    return steer(turn, ways, turn.known) or _show_next_player(turn, state) or turn.explore()


def _show_next_player(turn: Turn, state: PairState) -> Move | None:
    theirs = state.goal(state.next_seat)
    if not turn.generous or theirs is None:
        return None
    return steer(turn, [(theirs, theirs)], turn.remembered)

"""Running totals played with face-down cards: land on the target, and never pass it by choice."""

from games.bots.turns import Turn
from games.bots.ways import bring_up, steer, ways_to_goal
from games.engine import Move
from games.engine.hands import Hand
from games.engine.totals import SharedTotal, TotalRace, TotalState

MAX_SUM = Hand.TWO.goals[-1]


def play(turn: Turn, rules: SharedTotal, state: TotalState) -> Move:
    if "announce" in turn.view.legal:
        return turn.move("announce", turn.answer)
    if "add" in turn.view.legal:
        return turn.move("add" if turn.answer else "pass")
    room = rules.target - rules.total(state, state.turn)
    move = steer(turn, ways_to_goal(Hand.TWO, room), turn.known)
    # Near the end a shared total is lost by a careless pair of cards.
    if move is None and (room > MAX_SUM or not turn.careful):
        move = bring_up(turn, Hand.TWO)
    if move is None and turn.careful:
        sums = _good_sums(room, shared=not isinstance(rules, TotalRace))
        move = steer(turn, (way for n in sums for way in ways_to_goal(Hand.TWO, n)), turn.known)
    return move or turn.explore()


def _good_sums(room: int, *, shared: bool) -> range:
    """The sums worth going back for, the best first."""
    if shared:
        # The less room that is left, the likelier the next player is to pass the target.
        return range(room - 1, -1, -1) if room <= MAX_SUM else range(0)
    # In a race, big steps that leave a gap which many pairs of cards can fill.
    return range(min(room - 6, MAX_SUM), 10, -1)

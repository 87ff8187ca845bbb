"""Players that are not people: the computer, and simulated children. Pure, and free of Django.

Each sees a match only through its own seat's view, and carries a `Memory` from move to move.

>>> from random import Random
>>> from games.engine import Position, deal, view_of
>>> position = Position.start(deal("fifty-or-under", {"target": 11}, rng=Random(1)))
>>> move, memory = choose(view_of(position, 0), Memory(), level=3, focus=(), rng=Random(1))
>>> move.verb
'push'
"""

from games.bots.computer import LEVELS, choose
from games.bots.memory import Memory

__all__ = ["LEVELS", "Memory", "choose"]

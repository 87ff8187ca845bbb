"""Players that are not people: the computer, and simulated children. Pure, and free of Django.

Each sees a match only through its own seat's view, and carries a `Memory` from move to move.

>>> from random import Random
>>> from games.engine import Position, deal, view_of
>>> position = Position.start(deal("fifty-or-under", {"target": 11}, rng=Random(1)))
>>> move, memory = choose(view_of(position, 0), Memory(), level=3, focus=(), rng=Random(1))
>>> move.verb
'push'
"""

from games.bots.children import Child
from games.bots.computer import LEVELS, choose
from games.bots.matches import Computer, TimedStep, play_match
from games.bots.memory import Memory
from games.bots.pupils import make_child
from games.bots.slips import Slip

__all__ = [
    "LEVELS",
    "Child",
    "Computer",
    "Memory",
    "Slip",
    "TimedStep",
    "choose",
    "make_child",
    "play_match",
]

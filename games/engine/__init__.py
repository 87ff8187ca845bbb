"""The rules of the twenty games: pure, immutable, and free of Django.

>>> from random import Random
>>> position = Position.start(deal("adding", {"high": 3}, rng=Random(1)))
>>> view_of(position.play(Move(0, "goal", 2)), seat=1).legal
{'goal': (0, 1, 3)}
"""

from games.engine.catalogue import CATALOGUE, RULES_VERSION, Game, find_game
from games.engine.errors import IllegalMoveError, MalformedMoveError, RefusedMoveError, SetupError
from games.engine.events import Event
from games.engine.moves import STOP, Move, parse_move
from games.engine.positions import Position, Step, steps
from games.engine.questions import Kind, Question, Response
from games.engine.records import Result, replay
from games.engine.rules import Rules
from games.engine.setups import Setup, deal, read_setup
from games.engine.state import State
from games.engine.views import SeatView, view_of

__all__ = [
    "CATALOGUE",
    "RULES_VERSION",
    "STOP",
    "Event",
    "Game",
    "IllegalMoveError",
    "Kind",
    "MalformedMoveError",
    "Move",
    "Position",
    "Question",
    "RefusedMoveError",
    "Response",
    "Result",
    "Rules",
    "SeatView",
    "Setup",
    "SetupError",
    "State",
    "Step",
    "deal",
    "find_game",
    "parse_move",
    "read_setup",
    "replay",
    "steps",
    "view_of",
]

class SetupError(ValueError):
    """The game, its options, the number of players or the layout is not one that can be played."""


class RefusedMoveError(ValueError):
    """The move changes nothing. A mistake is different: it is legal, but untrue."""


class MalformedMoveError(RefusedMoveError):
    """This is not the shape of any move."""


class IllegalMoveError(RefusedMoveError):
    """This is a move, but the rules do not offer it to this seat now."""

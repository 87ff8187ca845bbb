"""Short ways to set up and play a match, whose wait is 45 seconds."""

from uuid import uuid4

from django.utils import timezone

from games import engine
from games.services import TableSettings, create_match, make_move


def sit(*players, game="adding", **table):
    return create_match(game=game, options={}, players=players, table=TableSettings(**table))


def move(match, seat, *verb_and_value):
    match.refresh_from_db()
    made = engine.Move(seat, *verb_and_value)
    return make_move(match=match, move=made, version=match.version, key=uuid4().hex)


def play_to_a_claim(match):
    """Make the children's moves until the first claim is open."""
    while not match.position.state.claim:
        view = engine.view_of(match.position, match.position.to_move[0])
        verb = next(verb for verb in ("goal", "flip", "announce") if verb in view.legal)
        move(match, view.seat, verb, next(iter(view.legal[verb] or [30])))
    return match


def at_table(match, *numbers):
    """What the watcher has left, when these seats' screens have been open all along."""
    seats = match.seats.filter(number__in=numbers)
    return lambda: seats.update(seen_at=timezone.now(), is_called=False)


def by_server(match):
    return list(match.log.filter(actor="server").values_list("seat", "verb"))

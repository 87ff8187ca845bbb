"""What an open screen follows, and the signed ticket that says so to the stream."""

from uuid import UUID

from django.core import signing
from msgspec import Struct, convert, to_builtins

STREAM_PATH = "/live/stream/"
TICKET_SECONDS = 60
SALT = "games.live"


class Screen(Struct, frozen=True):
    # The child who is signed in, or None for staff.
    student: int | None = None
    match: UUID | None = None
    # The primary keys of the seats that it shows the table to.
    seats: tuple[int, ...] = ()


def stream_url(screen: Screen) -> str:
    return f"{STREAM_PATH}?{signing.dumps(to_builtins(screen), salt=SALT)}"


def read_ticket(ticket: str) -> Screen:
    """Raises BadSignature, for an old ticket too."""
    return convert(signing.loads(ticket, salt=SALT, max_age=TICKET_SECONDS), Screen)

"""The parts of a scene, as `drawing` takes them. None of them knows a rule."""

from django.utils.translation import get_language
from django_stubs_ext import StrOrPromise
from msgspec import Struct, field

from games.table.speech import Line


class Player(Struct, frozen=True):
    seat: int
    # The name is shown and the animal is spoken, as no clip can hold a child's name.
    name: Line
    picture: str
    is_computer: bool = False
    # The child for whom the computer stands in.
    standing_in_for: "Player | None" = None


class Face(Struct, frozen=True):
    """What is printed on one card: SVG or text."""

    content: str
    label: str
    style: str = "numeral"


class Spot(Struct, frozen=True):
    """A place on the felt. With no face, its card lies face down."""

    place: int
    label: str
    face: Face | None = None
    is_empty: bool = False
    # The move that a tap makes.
    verb: str = ""
    value: int | None = None
    style: str = ""
    tag: str = ""
    icon: str = ""
    owner: Player | None = None
    # What shows faintly through the back of a card that has been seen.
    seen: Face | None = None


class Token(Struct, frozen=True):
    """One thing in a row: a card, a sign, a blank to fill, or an entry on a slate."""

    style: str
    text: str = ""
    faces: tuple[Face, ...] = ()
    owner: Player | None = None
    # What the style means, for a screen reader.
    note: StrOrPromise = ""
    # Shown before it, so that two cards side by side are not read as one number.
    separator: str = ""


class Holdings(Struct, frozen=True):
    """What lies beside one player."""

    score: int | None = None
    score_icon: str = "star"
    goal: Face | None = None
    row: tuple[Token, ...] = ()


class Strip(Struct, frozen=True):
    """A band along the felt, for what belongs to no one player."""

    label: StrOrPromise
    row: tuple[Token, ...] = ()
    target: int | None = None


class Key(Struct, frozen=True):
    """A button in the panel. It makes a move, or else does the page's own `action`."""

    label: StrOrPromise
    verb: str = ""
    value: int | None = None
    action: str = ""
    # With this it is a link, which the action follows when it has no more scenes to play.
    href: str = ""
    style: str = ""
    icon: str = ""
    # Drawn in place of the label.
    shows: tuple[Token, ...] = ()


class Pad(Struct, frozen=True):
    verb: str
    digits: int = 2
    # A protest that comes to this very number is an acceptance.
    agrees_at: int | None = None


class Panel(Struct, frozen=True, kw_only=True):
    """The sheet beside the cards: one thing said, and the ways to answer it."""

    line: Line = Line()
    speaker: Player | None = None
    row: tuple[Token, ...] = ()
    picture: str = ""
    keys: tuple[Key, ...] = ()
    # Many keys of one kind, such as the free goals.
    choices: tuple[Key, ...] = ()
    pad: Pad | None = None
    # The other side of the sheet, which a key with the action "turn" shows.
    back: "Panel | None" = None
    mood: str = ""

    @property
    def sides(self) -> tuple["Panel", ...]:
        return (self, self.back) if self.back else (self,)


class Scene(Struct, frozen=True, kw_only=True):
    mechanism: str
    version: int
    players: tuple[tuple[Player, Holdings], ...]
    # The seats to which all eyes should go.
    spotlight: tuple[int, ...]
    spots: tuple[Spot, ...]
    strip: Strip | None
    panel: Panel
    # Drawn on the felt in place of the cards: dots to count, or counters to move.
    board: str = ""
    # A slide stays for this long. A scene with no time waits for a tap.
    seconds: float | None = None
    # The seat for which a tap moves, and a name that is the same while its question is.
    seat: int | None = None
    asking: str = ""
    # The child in that seat, whose own mute applies from this scene on.
    child_id: int | None = None
    # It is for children who have Sound turned off.
    is_silent: bool = False
    # What the browser's address becomes, so that a reload comes back to this scene.
    address: str = ""
    offers_hint: bool = False
    # A first hint is on show, so the bulb now gives the whole picture.
    is_hinted: bool = False
    # While a correction holds later moves back, the last version that has been told.
    told: int | None = None
    # Where the guiding hand points: "felt", "panel", both or neither.
    guide: str = ""
    # It is part of the turn that is shown before a first match, and a hand taps this CSS selector.
    is_example: bool = False
    pointing_at: str = ""
    # Once the match is over, who won.
    winners: tuple[int, ...] | None = None
    # That in which it was built. Children who share a tablet may each have their own.
    language: str = field(default_factory=get_language)

    @property
    def hint_edge(self) -> str:
        """The pad leaves little room for a hint's picture, so it lies along one edge of the felt.

        That is the edge with fewer cards face up, and none while a card may be tapped.
        """
        is_cramped = self.is_hinted and self.panel.pad and self.panel.picture
        if not is_cramped or any(spot.verb for spot in self.spots):
            return ""
        is_low = [2 * index >= len(self.spots) for index, s in enumerate(self.spots) if s.face]
        return "top" if 2 * sum(is_low) > len(is_low) else "bottom"

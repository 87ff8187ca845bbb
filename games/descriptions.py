"""Each game's name, picture, how-to-play and ready settings, as people see them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine import CATALOGUE, Game
from games.models import Faces


@dataclass(frozen=True)
class Preset:
    # A few figures or signs that tell it from the others, for a child who cannot read the name.
    sign: str
    name: StrOrPromise
    options: Mapping[str, object] = field(default_factory=dict)
    faces: str = Faces.NUMERALS


@dataclass(frozen=True)
class Description:
    key: str
    name: StrOrPromise
    # A file in static/vendor/fluent-emoji/.
    picture: str
    # What its tile shows. Figures are drawn as cards.
    sample: str
    how_to_play: StrOrPromise
    # The first is the gentlest.
    presets: tuple[Preset, ...]

    @property
    def game(self) -> Game:
        return CATALOGUE[self.key]

    @property
    def faces(self) -> list[Faces]:
        """Numbers in any form, and whatever else the game has a preset for."""
        preset = {preset.faces for preset in self.presets}
        return [faces for faces in Faces if faces.shows_numbers or faces in preset]


def _goals(*ranges: tuple[int, int]) -> tuple[Preset, ...]:
    return tuple(
        Preset(f"{low}–{high}", _("Goals"), {"low": low, "high": high}) for low, high in ranges
    )


def _targets(*targets: int) -> tuple[Preset, ...]:
    return tuple(Preset(str(target), _("Target"), {"target": target}) for target in targets)


def _race(name: StrOrPromise, theirs: list[int], yours: list[int], **options: str) -> Preset:
    # The child who sets the table up has the second seat.
    return Preset(f"{yours[0]}→{yours[1]}", name, {"courses": [theirs, yours], **options})


_NUMBER_FACES = (
    Preset("3 3", Faces.NUMERALS.label),
    Preset("∴ ∴", Faces.DOTS.label, faces=Faces.DOTS),
    Preset("▦ ▦", Faces.TEN_FRAMES.label, faces=Faces.TEN_FRAMES),
    Preset("3 ∴", Faces.NUMERALS_AND_DOTS.label, faces=Faces.NUMERALS_AND_DOTS),
    Preset("six", Faces.NUMBER_WORDS.label, faces=Faces.NUMBER_WORDS),
)
_DIRECTIONS = (
    Preset("↑", _("Both count up")),
    Preset("↓", _("Both count down"), {"directions": ["down", "down"]}),
    Preset("↑↓", _("You count up"), {"directions": ["down", "up"]}),
    Preset("↓↑", _("You count down"), {"directions": ["up", "down"]}),
)
_WANTS = (Preset("9", _("Bigger wins")), Preset("1", _("Smaller wins"), {"want": "smaller"}))

_DESCRIPTIONS = (
    Description(
        "matching",
        _("Matching"),
        "socks",
        "3 3",
        _("Flip two cards. If they are the same, take them and go again. Most pairs wins."),
        (
            *_NUMBER_FACES,
            Preset("a a", Faces.LETTERS.label, faces=Faces.LETTERS),
            Preset("abc", Faces.WORDS.label, faces=Faces.WORDS),
        ),
    ),
    Description(
        "match-a-goal",
        _("Match a Goal"),
        "bullseye",
        "5 5",
        _("Choose a number as your goal. Find both cards with that number, and take them."),
        _NUMBER_FACES,
    ),
    Description(
        "counting-race",
        _("Counting Race"),
        "racing-car",
        "1 2 3",
        _("Flip cards, and take the one that comes next in your count. First to the end wins."),
        _DIRECTIONS,
    ),
    Description(
        "tens-race",
        _("Tens Race"),
        "locomotive",
        "10 20 30",
        _("Find a zero first. Then find the cards that count in tens. First to the end wins."),
        _DIRECTIONS,
    ),
    Description(
        "teens-race",
        _("Teens Race"),
        "bicycle",
        "12 13 14",
        _("Find a zero and a one to make ten. Count on through the teens. First to finish wins."),
        (*_DIRECTIONS, Preset("11", _("With eleven"), {"elevens": True})),
    ),
    Description(
        "more-or-less",
        _("More or Less"),
        "magnifying-glass-tilted-left",
        "4 ? 8",
        _("One player hides a number. The other guesses, and is told if it is more or less."),
        tuple(
            Preset("●" * count, _("Markers"), {"markers": [count, count]}) for count in (5, 4, 3)
        ),
    ),
    Description(
        "bigger-one-place",
        _("Bigger or Smaller"),
        "balance-scale",
        "8 > 2",
        _("Everyone flips a card and says its number. Then pick the number that wins."),
        _WANTS,
    ),
    Description(
        "bigger-two-places",
        _("Two-Figure Numbers"),
        "castle",
        "52 > 25",
        _("Flip two cards and put them in the best order. Say your number, then pick the winner."),
        _WANTS,
    ),
    Description(
        "adding",
        _("Adding"),
        "red-apple",
        "4 + 3",
        _("Choose a goal. Flip two cards and add them. If they make your goal, you get a point."),
        _goals((0, 10), (10, 18), (0, 18)),
    ),
    Description(
        "making-nines",
        _("Making Nines"),
        "puzzle-piece",
        "4 + 5",
        _("Flip two cards. If they add up to the target, take them and go again. Most pairs wins."),
        _targets(9, 8, 10),
    ),
    Description(
        "adding-two-or-three",
        _("Two or Three Cards"),
        "cherries",
        "7 + 8 + ?",
        _("Add two cards. If they make less than your goal, you may flip a third and add it too."),
        _goals((0, 10), (10, 18), (0, 18)),
    ),
    Description(
        "adding-plus-ten",
        _("Adding Plus Ten"),
        "rocket",
        "12 + 3",
        _("You may add ten to your first card. Then flip another, and try to make your goal."),
        _goals((10, 20), (0, 28)),
    ),
    Description(
        "adding-three-cards",
        _("Adding Three Cards"),
        "shamrock",
        "2 + 5 + 1",
        _("Choose a goal. Flip three cards and add them. If they make your goal, you get a point."),
        _goals((6, 15), (12, 21), (1, 26)),
    ),
    Description(
        "adding-race",
        _("Adding Race"),
        "chequered-flag",
        "6 + 4",
        _("Add cards to make each of your goals in order. First to the last goal wins."),
        (
            _race(_("Away from nine"), [9, 4], [9, 14]),
            _race(_("Away from ten"), [10, 15], [10, 5]),
            _race(_("From both ends"), [5, 15], [15, 5]),
            _race(_("Two or three cards"), [9, 14], [14, 9], hand="two-or-three"),
            _race(_("Plus ten"), [12, 17], [17, 12], hand="plus-ten"),
            _race(_("Three cards"), [11, 16], [16, 11], hand="three"),
        ),
    ),
    Description(
        "adding-to-fifty",
        _("Adding to Fifty"),
        "snow-capped-mountain",
        "42 + 6",
        _("Add two cards on to the total that you share. Reach the target, but do not go over."),
        (*_targets(20, 30, 50), Preset("50", _("Cards leave"), {"remove_cards": True})),
    ),
    Description(
        "fifty-race",
        _("Fifty Race"),
        "sailboat",
        "45 + 5",
        _("Add two cards on to your own total, or pass. First to land right on the target wins."),
        _targets(20, 30, 50),
    ),
    Description(
        "fifty-or-under",
        _("Fifty or Under"),
        "balloon",
        "26 + 1",
        _("Take turns to push a card and add it on. Reach the target, but do not go over."),
        _targets(20, 30, 50),
    ),
    Description(
        "subtracting",
        _("Subtracting"),
        "cookie",
        "5 − 2",
        _("Choose a goal. Flip two cards. Take the smaller from the bigger to make your goal."),
        _goals((0, 5), (0, 9)),
    ),
    Description(
        "subtracting-plus-ten",
        _("Subtracting Plus Ten"),
        "kite",
        "11 − 4",
        _("You may add ten to one card. Take the smaller from the bigger to make your goal."),
        _goals((0, 10), (0, 19)),
    ),
    Description(
        "subtracting-race",
        _("Subtracting Race"),
        "skateboard",
        "9 − 3",
        _("Subtract to make each of your goals in order. First to the last goal wins."),
        (_race(_("Short race"), [3, 6], [6, 3]), _race(_("Long race"), [0, 9], [9, 0])),
    ),
)
DESCRIPTIONS: Mapping[str, Description] = {entry.key: entry for entry in _DESCRIPTIONS}

"""What is printed on the cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Self

from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Faces, Match
from games.table.scenes import Face

# None is another turned round or mirrored, as b, d, p and q are.
LETTERS = "satmeghkor"

_CORNERS = ((15, 15), (45, 15), (15, 65), (45, 65))
_SIX = (*_CORNERS, (15, 40), (45, 40))
_NINE = tuple((x, y) for y in (18, 40, 62) for x in (10, 30, 50))
# As on dice and dominoes, in a box of 60 by 80.
_PIPS: tuple[tuple[tuple[int, int], ...], ...] = (
    (),
    ((30, 40),),
    ((18, 22), (42, 58)),
    ((14, 16), (30, 40), (46, 64)),
    _CORNERS,
    (*_CORNERS, (30, 40)),
    _SIX,
    (*_NINE[0::3], (30, 40), *_NINE[2::3]),
    (*_NINE[:4], *_NINE[5:]),
    _NINE,
)


def numeral(number: int) -> Face:
    return Face(str(number), str(number))


def face_of(number: int, faces: str = Faces.NUMERALS, words: Sequence[str] = ()) -> Face:
    if faces == Faces.DOTS:
        return _dots(number)
    if faces == Faces.TEN_FRAMES:
        return _ten_frame(number)
    if faces == Faces.NUMBER_WORDS:
        return _word(_("zero one two three four five six seven eight nine").split()[number])
    if faces == Faces.WORDS and len(words) == 10:
        return _word(words[number])
    if faces in (Faces.LETTERS, Faces.WORDS):
        return Face(LETTERS[number], LETTERS[number])
    return numeral(number)


@dataclass(frozen=True)
class Deck:
    """The faces of one match's cards."""

    faces: str = Faces.NUMERALS
    words: Sequence[str] = ()
    # With numerals against dots, the places whose card has dots.
    dotted: frozenset[int] = frozenset()

    @classmethod
    def of(cls, match: Match) -> Self:
        if match.faces != Faces.NUMERALS_AND_DOTS:
            return cls(match.faces, match.words)
        # By lot: were it always the later card, dots would tell where the numeral lies.
        rng = Random(match.seed)
        dotted = frozenset(
            rng.choice([place for place, card in enumerate(match.layout) if card == number])
            for number in sorted(set(match.layout))
        )
        return cls(match.faces, dotted=dotted)

    @property
    def shows_numbers(self) -> bool:
        return Faces(self.faces).shows_numbers

    def face(self, number: int, place: int | None = None) -> Face:
        return face_of(number, Faces.DOTS if place in self.dotted else self.faces, self.words)


def _word(word: str) -> Face:
    size = "short" if len(word) <= 3 else "middling" if len(word) <= 5 else "long"
    return Face(word, word, f"word {size}")


def _dots(number: int) -> Face:
    pips = format_html_join("", '<circle cx="{}" cy="{}" r="8"/>', _PIPS[number])
    return _drawing(pips, number)


def _ten_frame(number: int) -> Face:
    cells = [(14 + 16 * (cell // 5), 64 - 16 * (cell % 5)) for cell in range(10)]
    frame = format_html_join("", '<rect x="{}" y="{}" width="16" height="16"/>', cells)
    centres = ((x + 8, y + 8) for x, y in cells[:number])
    counters = format_html_join("", '<circle cx="{}" cy="{}" r="5.5"/>', centres)
    return _drawing(frame + counters, number)


def _drawing(shapes: str, number: int) -> Face:
    svg = format_html('<svg viewBox="0 -1 60 82" aria-hidden="true">{}</svg>', shapes)
    return Face(svg, ngettext("%d dot", "%d dots", number) % number, "drawn")

"""The support that sets a picture of the amount under each numeral."""

from collections.abc import Iterable
from functools import cache

from django.utils.html import format_html, format_html_join
from msgspec.structs import replace

from games.table.scenes import Face, Key, Panel, Scene, Token

# Up to here a number is drawn on ten-frames, and from here to 99 as sticks of ten and ones.
MAX_ON_FRAMES, MAX_DRAWN = 20, 99


def with_ten_frames(scene: Scene) -> Scene:
    """Not on a slate, which is too small."""
    spots = (replace(s, face=_face(s.face)) if s.face else s for s in scene.spots)
    players = (
        (each, replace(own, goal=own.goal and _face(own.goal))) for each, own in scene.players
    )
    return replace(scene, spots=tuple(spots), players=tuple(players), panel=_panel(scene.panel))


def framed(tokens: Iterable[Token]) -> tuple[Token, ...]:
    return tuple(map(_token, tokens))


def _panel(panel: Panel) -> Panel:
    return replace(
        panel,
        row=framed(panel.row),
        keys=_keys(panel.keys),
        choices=_keys(panel.choices),
        back=panel.back and _panel(panel.back),
    )


def _keys(keys: Iterable[Key]) -> tuple[Key, ...]:
    """A key for an amount has its dots already, unless they would give the answer away."""
    return tuple(k if k.style == "amount" else replace(k, shows=framed(k.shows)) for k in keys)


def _token(token: Token) -> Token:
    if token.text.isdecimal():
        token = replace(token, text="", faces=(Face(token.text, token.text),))
    return replace(token, faces=tuple(map(_face, token.faces)))


def _face(face: Face) -> Face:
    if face.style != "numeral" or not face.content.isdecimal() or int(face.content) > MAX_DRAWN:
        return face
    return Face(_with_amount(int(face.content)), face.label, "numeral framed")


@cache
def _with_amount(number: int) -> str:
    draw = _frames if number <= MAX_ON_FRAMES else _tens_and_ones
    shapes, width, height = draw(number)
    html = '<b>{}</b><svg viewBox="-1 -1 {} {}" aria-hidden="true">{}</svg>'
    return format_html(html, number, width + 2, height + 2, shapes)


def _frames(number: int) -> tuple[str, int, int]:
    cells = [(n % 5 * 10, n // 5 * 10 + n // 10 * 3) for n in range(10 if number <= 10 else 20)]
    frames = format_html_join("", '<rect x="{}" y="{}" width="10" height="10"/>', cells)
    return frames + _dots((x + 5, y + 5) for x, y in cells[:number]), 50, cells[-1][1] + 10


def _tens_and_ones(number: int) -> tuple[str, int, int]:
    tens, ones = divmod(number, 10)
    stick = '<rect class="ten" x="{}" width="5" height="43"/>'
    sticks = format_html_join("", stick, ((8 * n,) for n in range(tens)))
    loose = _dots((8 * tens + 4 + 9 * (n // 5), 39 - 8.7 * (n % 5)) for n in range(ones))
    return sticks + loose, 8 * tens + 9 * ((ones + 4) // 5), 43


def _dots(centres: Iterable[tuple[float, float]]) -> str:
    return format_html_join(
        "", '<circle cx="{}" cy="{}" r="3.8"/>', ((x, round(y)) for x, y in centres)
    )

"""Lines that are both shown and spoken.

A line is spoken by joining bundled clips, one for each number and for each run of words between
its placeholders. The text is translated; the clips are in English.
"""

import re
from functools import cache
from string import Formatter
from zlib import crc32

from django.utils import translation
from django.utils.text import slugify
from django.utils.translation import gettext
from django_stubs_ext import StrOrPromise
from msgspec import Struct

NUMBER_CLIPS = (*range(100), *range(100, 1000, 100))
MAX_NAME_LENGTH = 40


class Line(Struct, frozen=True):
    text: str = ""
    clips: tuple[str, ...] = ()

    def __add__(self, other: "Line") -> "Line":
        return Line(f"{self.text} {other.text}".strip(), self.clips + other.clips)

    def __bool__(self) -> bool:
        return bool(self.text or self.clips)

    @property
    def sound(self) -> str:
        """The value of a `data-say` attribute."""
        return " ".join(self.clips)

    @property
    def sentences(self) -> list[str]:
        """So that a line breaks between its sentences sooner than in the middle of a sum."""
        return re.split(r"(?<=[.!?]) ", self.text)


def number_line(number: int) -> Line:
    """
    >>> number_line(106)
    Line(text='106', clips=('100', 'and', '6'))
    """
    if number < 100 or number % 100 == 0:
        return Line(str(number), (str(number),))
    return Line(str(number), (str(number - number % 100), "and", str(number % 100)))


def line_of(text: StrOrPromise) -> Line:
    """A whole translatable text that has a clip of its own, such as a game's name."""
    return Line(str(text), (clip_name(in_english(text)),))


def fill(template: str, values: dict[str, int | Line]) -> Line:
    lines = {name: number_line(v) if isinstance(v, int) else v for name, v in values.items()}
    clips: list[str] = []
    for words, name in parts(template):
        if words:
            clips.append(clip_name(words))
        if name:
            clips.extend(lines[name].clips)
    text = gettext(template).format(**{name: line.text for name, line in lines.items()})
    return Line(text, tuple(clips))


@cache
def parts(template: str) -> tuple[tuple[str, str | None], ...]:
    """Each run of words, with the placeholder that follows it.

    >>> parts("What is {a} plus {b}?")
    (('What is', 'a'), ('plus', 'b'), ('', None))
    """
    return tuple(
        (words.lstrip(" .,!?:").rstrip(), name) for words, name, _, _ in Formatter().parse(template)
    )


@cache
def clip_name(words: str) -> str:
    """Made from the words, so that a phrase cannot be reworded and keep its old sound."""
    slug = slugify(words)
    return slug if len(slug) <= MAX_NAME_LENGTH else f"{slug[:30]}-{crc32(slug.encode()):08x}"


def in_english(text: StrOrPromise) -> str:
    with translation.override(None):
        return str(text)

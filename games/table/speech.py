"""Lines that are both shown and spoken.

A line is spoken by joining bundled clips, one for each number and for each run of words between
its placeholders. The runs are those of the translation, so each language has its own order.
English clips are in static/sound/, and another language's in a folder there.

A translation may inflect by a number. `[un salto|{n} saltos]` gives the language's plural forms in
order, and a form such as `100=ciento` is for that number alone.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product
from string import Formatter
from zlib import crc32

from django.conf import settings
from django.utils.text import slugify
from django.utils.translation import get_language, gettext, gettext_noop, npgettext
from django_stubs_ext import StrOrPromise
from msgspec import Struct

NUMBER_CLIPS = (*range(100), *range(100, 1000, 100))
MAX_NAME_LENGTH = 40
# Translators: how a number such as 306 is spoken, from 300 and 6.
HUNDREDS = gettext_noop("{hundreds} and {n}")

_FORMS = re.compile(r"\[([^][]*\|[^][]*)\]")
_EXACT = re.compile(r"^([0-9]+)=")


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


def voice_folder() -> str:
    """What the names of the active language's clips start with."""
    language = get_language()
    return "" if language in (None, settings.LANGUAGE_CODE) else f"{language}/"


def number_line(number: int) -> Line:
    """
    >>> number_line(106)
    Line(text='106', clips=('100', 'and', '6'))
    """
    if number < 100 or number % 100 == 0:
        return Line(str(number), (f"{voice_folder()}{number}",))
    spoken = fill(HUNDREDS, {"hundreds": number - number % 100, "n": number % 100})
    return Line(str(number), spoken.clips)


def hundreds_sounds() -> str:
    """For the pad's script: how 1xx to 9xx are spoken, with # for the clip of the rest."""
    rest = Line("", ("#",))
    lines = (fill(HUNDREDS, {"hundreds": each, "n": rest}) for each in range(100, 1000, 100))
    return "|".join(line.sound for line in lines)


def line_of(text: StrOrPromise) -> Line:
    """A whole translatable text that has a clip of its own, such as a game's name."""
    return Line(str(text), (clip_name(str(text), voice_folder()),))


def fill(template: str, values: Mapping[str, int | Line]) -> Line:
    lines = {name: number_line(v) if isinstance(v, int) else v for name, v in values.items()}
    wording = _FORMS.sub(lambda forms: _inflected(forms[1], values), gettext(template))
    folder = voice_folder()
    clips: list[str] = []
    for words, name in parts(wording):
        if words:
            clips.append(clip_name(words, folder))
        if name:
            clips.extend(lines[name].clips)
    return Line(wording.format(**{name: line.text for name, line in lines.items()}), tuple(clips))


def _inflected(listed: str, values: Mapping[str, int | Line]) -> str:
    """The form that suits the first placeholder among the forms."""
    number = values[next(name for _words, name in parts(listed) if name)]
    forms = listed.split("|")
    plurals = [form for form in forms if not _EXACT.match(form)]
    if not isinstance(number, int):
        return plurals[-1]
    if exact := [form for form in forms if form.startswith(f"{number}=")]:
        return _EXACT.sub("", exact[0])
    # Translators: give each plural form its own number, from 0. It is never shown.
    index = int(npgettext("which plural form", "0", "1", number))
    return plurals[min(index, len(plurals) - 1)]


def wordings(template: str) -> Iterator[str]:
    """Every way in which the active language may word a template."""
    pieces = _FORMS.split(gettext(template))
    choices = (each.split("|") if at % 2 else [each] for at, each in enumerate(pieces))
    return ("".join(_EXACT.sub("", each) for each in chosen) for chosen in product(*choices))


@cache
def parts(template: str) -> tuple[tuple[str, str | None], ...]:
    """Each run of words, with the placeholder that follows it.

    >>> parts("What is {a} plus {b}?")
    (('What is', 'a'), ('plus', 'b'), ('', None))
    """
    return tuple(
        (words.lstrip(" .,!?:").rstrip(" ¿¡") if re.search(r"\w", words) else "", name)
        for words, name, _, _ in Formatter().parse(template)
    )


@cache
def clip_name(words: str, folder: str = "") -> str:
    """Made from the words, so that a phrase cannot be reworded and keep its old sound."""
    slug = slugify(words)
    if folder:
        # A slug has no accents, and no letters at all of another alphabet.
        return f"{folder}{slug[:24]}-{crc32(words.encode()):08x}"
    return slug if len(slug) <= MAX_NAME_LENGTH else f"{slug[:30]}-{crc32(slug.encode()):08x}"

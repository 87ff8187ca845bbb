"""A person's name, from one cell or from several columns."""

import re
from collections.abc import Mapping

from school.rosters.reading.fields import NAME_PARTS, Field
from school.rosters.reading.values import text
from school.rosters.reading.vocabulary import LISTS, key, words

MAX_WORDS = 10
_PARTICLES = LISTS["particles"]
_SUFFIX = re.compile(r"(jr|sr|ii|iii|iv)\.?", re.IGNORECASE)
_ENCLOSED = re.compile(r'[("“](.+)[)"”]')


def is_name(name: str) -> bool:
    """Not a number, an email address or a sentence."""
    return any(map(str.isalpha, name)) and "@" not in name and name.count(" ") < MAX_WORDS


def full_name(cell: str) -> str:
    """Turns “Lee, Ana” into “Ana Lee”, and “Berg, van den” into “van den Berg”."""
    parts = [part.strip() for part in text(cell).split(",") if part.strip()]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    particles = [part for part in parts[1:] if not own_words(part) and len(parts) > 2]
    names = [part for part in parts[1:] if part not in suffixes and part not in particles]
    return " ".join([*names, *particles, *parts[:1], *suffixes])


def joined_name(*parts: str) -> str:
    return " ".join(filter(None, map(text, parts)))


def own_words(name: str) -> list[str]:
    """Less such words as “van” and “de”."""
    return [word for word in name.split() if not (word.islower() and key(word) in _PARTICLES)]


def name_in(row: Mapping[Field, str]) -> str:
    """What the child is called: their preferred names, where the list has any."""
    cell = {field: _unless_dash(row.get(field, "")) for field in NAME_PARTS}
    given, whole = cell[Field.GIVEN], cell[Field.NAME]
    family = cell[Field.FAMILY] and joined_name(
        cell[Field.PARTICLE], full_name(cell[Field.FAMILY]), cell[Field.SECOND_FAMILY]
    )
    if whole and not (given and family):
        given, family = _given_and_family(whole)
    preferred = _preferred(cell[Field.PREFERRED])
    family = _preferred(cell[Field.PREFERRED_FAMILY]) or family
    if len(preferred.split()) > 1 and set(words(family)) & set(words(preferred)):
        return full_name(preferred)
    return joined_name(preferred or given, family)


def _preferred(cell: str) -> str:
    if key(cell) in LISTS["no_name"] or not is_name(cell):
        return ""
    return found[1] if (found := _ENCLOSED.fullmatch(cell)) else cell


def _given_and_family(whole: str) -> tuple[str, str]:
    name, last = full_name(whole), whole.partition(",")[0].strip()
    if "," in whole and name.endswith(last):
        return name.removesuffix(last), last
    given, _, family = name.partition(" ")
    return given, family


def _unless_dash(cell: str) -> str:
    found = text(cell) if cell else ""
    return "" if found.lower() in ("-", "n/a", "#n/a") else found

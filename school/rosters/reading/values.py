"""Text, ids and ages, in the ways that schools write them."""

import re
import unicodedata

from common.spreadsheets import cells
from common.spreadsheets.errors import CellError, gettext_noop
from school.rosters.reading.vocabulary import READ, STATUS, key

OLDEST = 110
# The ages that a class list is believed about without a question.
CHILD_AGES = range(2, 20)

_AGE = re.compile(
    r"(?:aged? ?)?([0-9]{1,3}) ?(?:y.*|ans?\b.*|años.*|j(?:ahre|aar)?\b.*|:[0-9]{1,2}|/[0-9]{1,2})?"
)
_ROUNDED = re.compile(r"[0-9][.,][0-9]+e\+[0-9]+", re.IGNORECASE)


def text(cell: str) -> str:
    return cells.text(cell[:READ])


def folded(name: str) -> str:
    """Two spellings of a name that differ only in case, width or apostrophe are the same."""
    return unicodedata.normalize("NFKC", name).casefold().replace("’", "'")


def identifier(cell: str) -> str:
    """A spreadsheet may have made 13001 into 13001.0."""
    found = text(cell)
    if found.lower() in cells.NOTHING:
        return ""
    return found.removesuffix(".0") if found.removesuffix(".0").isdigit() else found


def is_rounded(id: str) -> bool:
    """A spreadsheet writes a long number as 1.23457E+11, which is nobody's id."""
    return bool(_ROUNDED.fullmatch(id))


def is_false(cell: str) -> bool:
    return key(cell) in STATUS["no"]


def age(cell: str) -> int | None:
    """Whole years, from “6”, “6.5” or “6 years 3 months”."""
    tidied = cells.tidy(cell[:READ].replace("½", ".5"))
    if tidied in cells.NOTHING:
        return None
    found = _AGE.fullmatch(tidied)
    years = cells.number(found[1] if found else tidied) if found or is_number(tidied) else None
    if years is None or not 1 <= years <= OLDEST:
        raise CellError(gettext_noop("“%(cell)s” is not an age in years."), cell=text(cell)[:40])
    return int(years)


def is_number(cell: str) -> bool:
    return bool(cells.NUMBER.fullmatch(cells.tidy(cell[:READ])))

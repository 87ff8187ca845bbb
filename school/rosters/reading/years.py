"""School years, in the ways that schools write them. Each becomes a US grade."""

import re
from contextlib import suppress
from functools import lru_cache

from common.spreadsheets import cells
from common.spreadsheets.errors import CellError, gettext_noop
from school.rosters.reading.values import text
from school.rosters.reading.vocabulary import (
    CLASS_YEARS,
    COUNTED_YEARS,
    NAMED_YEARS,
    NUMBER_WORDS,
    READ,
    YEAR_WORDS,
    key,
    words,
)

# What to add to a bare number.
US, ENGLISH, DUTCH = 0, -1, -2

_ORDINAL = re.compile(rf"(?<=[0-9])({'|'.join(YEAR_WORDS['ordinals'])})$")
_COUNTED = re.compile(r"([a-z]*?)(-?[0-9]{1,2})([a-z]*)")
_YEAR_WORD = re.compile(r"^(year|yr|grade)")
_IN_NAME = re.compile(
    r"\b((year|yr|y|grade) ?[0-9]\b|(groep|klasse) ?[0-9](?=[a-z]?\b)|[0-9](st|nd|rd|th) grade"
    r"|[0-9]\S* (de )?(primaria|infantil)|(reception|nursery|pre-?k|cp|c[em][12]|[345] años"
    r"|(petite|moyenne|grande) section|(pre-?|transitional |junior )?kindergarten)\b)"
)


@lru_cache(maxsize=1024)
def grade(cell: str, system: int = US) -> int | None:
    tidied = cells.tidy(cell[:READ])
    if tidied in cells.NOTHING or tidied in YEAR_WORDS["none"]:
        return None
    if cells.NUMBER.fullmatch(tidied):
        compact = tidied = f"{cells.number(tidied):g}"
    else:
        kept = (word for word in words(tidied) if word not in YEAR_WORDS["ignored"])
        compact = "".join(_ORDINAL.sub("", str(NUMBER_WORDS.get(word, word))) for word in kept)
    for spelling in (compact, _YEAR_WORD.sub("", compact)):
        if spelling in NAMED_YEARS:
            return NAMED_YEARS[spelling]
    # A mixed “1/2” would run together as 12.
    if len(re.findall(r"[0-9]+", tidied)) < 2 and (found := _COUNTED.fullmatch(compact)):
        word = found[1] + found[3]
        offset = COUNTED_YEARS.get(word) if word else system
        if offset is not None and -4 <= int(found[2]) + offset <= 13:
            return max(-2, int(found[2]) + offset)
    raise CellError(gettext_noop("“%(cell)s” is not a school year."), cell=text(cell)[:40])


def is_year(cell: str) -> bool:
    with suppress(CellError):
        return grade(cell) is not None
    return False


def lowest_grade(cell: str) -> int | None:
    """From an export's list, such as “KG,01”. Its other codes, such as “ungraded”, say nothing."""
    codes = re.split(r"[,;]|(?<=\w)-(?=[0-9])", cell[:READ])
    found = (grade(code) for code in codes if is_year(code))
    return min((each for each in found if each is not None), default=None)


def grade_in_name(name: str, heading: str = "") -> int | None:
    """The school year of a class called “Year 2 Oak”, or “1a” under the heading “Klasse”."""
    tidied = cells.tidy(name)
    if (found := _IN_NAME.search(tidied)) and is_year(found[0]):
        return grade(found[0])
    if key(heading) in CLASS_YEARS and (found := re.fullmatch(r"0?([1-8])\W*o?\W*[a-z]?", tidied)):
        return grade(found[1], CLASS_YEARS[key(heading)])
    # Under another heading, these may be a teacher's title or initials.
    if key(heading) == "classe" and (found := re.match(r"(t?ps|ms|gs)\b", tidied)):
        return grade(found[0])
    return None

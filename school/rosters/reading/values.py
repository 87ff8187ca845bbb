"""Names, ids, school years, ages and roles, in the ways that schools write them."""

import re
import unicodedata
from functools import lru_cache

from common.spreadsheets import cells
from common.spreadsheets.errors import CellError, gettext_noop

OLDEST = 110
# Enough to show that a cell is too long, without working through all of it.
_READ = 400

_NAMED_GRADES = {
    -2: "n n1 n2 nursery preschool pr it infanttoddler fs1 f1 eyfs1 pk3 prek3",
    -1: "r yr rec reception pk pk4 prek prek4 prekindergarten tk transitionalkindergarten fs2 f2",
    0: "k kg kn kinder kindergarten",
}
_GRADE_OF = {name: grade for grade, names in _NAMED_GRADES.items() for name in names.split()}
_COUNTED = ("zero", "one", "two", "three", "four", "five", "six")
_ORDINALS = ("zeroth", "first", "second", "third", "fourth", "fifth", "sixth")
_NUMBER_WORDS = {word: str(n) for words in (_COUNTED, _ORDINALS) for n, word in enumerate(words)}
# What to add to the number after each word to make a US grade. Scotland's P1 is the first year.
_SYSTEMS = {"year": -1, "yr": -1, "y": -1, "grade": 0, "gr": 0, "g": 0, "p": -2, "primary": -2}
_GRADE = re.compile(r"([a-z]*?)(-?[0-9]{1,2})(?:st|nd|rd|th)?([a-z]*)")
_GRADE_IN_NAME = re.compile(
    r"\b((year|yr|y|grade) ?[0-9]|[0-9](st|nd|rd|th) grade|reception|nursery|pre-?k"
    r"|(pre-?|transitional )?kindergarten)\b"
)
_AGE = re.compile(r"(?:aged? ?)?([0-9]{1,3}) ?(?:y.*|ans?|años|:[0-9]{1,2}|/[0-9]{1,2})?")
_SUFFIX = re.compile(r"(jr|sr|ii|iii|iv)\.?", re.IGNORECASE)

STUDENTS = {"student", "pupil", "learner", "child"}
TEACHERS = {"teacher", "professor", "lecturer", "instructor", "faculty", "substitute", "coach"}
TEACHERS |= {"classteacher", "coteacher", "teacherassistant", "classcoach", "facilitycoach"}
_GONE = {"tobedeleted", "deleted", "inactive", "left", "leaver", "withdrawn", "graduated"}


@lru_cache(maxsize=4096)
def key(cell: str) -> str:
    """A heading or a keyword with its case, accents, spaces and punctuation taken out."""
    letters = unicodedata.normalize("NFKD", cell[:_READ].casefold())
    return "".join(filter(str.isalnum, letters))


def text(cell: str) -> str:
    return cells.text(cell[:_READ])


def folded(name: str) -> str:
    """Two spellings of a name that differ only in case, width or apostrophe are the same."""
    return unicodedata.normalize("NFKC", name).casefold().replace("’", "'")


def identifier(cell: str) -> str:
    """A spreadsheet may have made 13001 into 13001.0."""
    found = text(cell)
    if found.lower() in cells.NOTHING:
        return ""
    return found.removesuffix(".0") if found.removesuffix(".0").isdigit() else found


def full_name(cell: str) -> str:
    """Turns “Lee, Ana” into “Ana Lee”."""
    parts = [part.strip() for part in text(cell).split(",") if part.strip()]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    names = [part for part in parts if part not in suffixes]
    return " ".join([*names[1:], *names[:1], *suffixes])


def joined_name(given: str, family: str) -> str:
    return f"{text(given)} {text(family)}".strip()


def is_gone(status: str) -> bool:
    return key(status) in _GONE


def is_false(cell: str) -> bool:
    return key(cell) in ("false", "no", "n", "f", "0")


@lru_cache(maxsize=1024)
def grade(cell: str, *, is_english: bool = False) -> int | None:
    """A school year as a US grade. A bare number is a grade, unless `is_english`."""
    tidied = cells.tidy(cell[:_READ])
    if tidied in cells.NOTHING:
        return None
    if cells.NUMBER.fullmatch(tidied):
        tidied = f"{cells.number(tidied):g}"
    words = re.findall(r"^-(?=[0-9])|[^\W_]+", tidied)
    compact = "".join(_NUMBER_WORDS.get(word, word) for word in words if word != "group")
    for spelling in (compact, re.sub(r"^(year|yr|grade)", "", compact)):
        if spelling in _GRADE_OF:
            return _GRADE_OF[spelling]
    # A mixed “1/2” would run together as 12.
    if len(re.findall(r"[0-9]+", tidied)) < 2 and (found := _GRADE.fullmatch(compact)):
        word = found[1] + found[3]
        offset = _SYSTEMS.get(word) if word else -is_english
        if offset is not None and -4 <= int(found[2]) + offset <= 13:
            return max(-2, int(found[2]) + offset)
    raise CellError(gettext_noop("“%(cell)s” is not a school year."), cell=text(cell)[:40])


def lowest_grade(cell: str) -> int | None:
    """From an export's list, such as “KG,01”. Its other codes, such as “ungraded”, say nothing."""
    found = []
    for code in re.split(r"[,;]|(?<=\w)-(?=[0-9])", cell[:_READ]):
        try:
            found.append(grade(code))
        except CellError:
            continue
    return min((each for each in found if each is not None), default=None)


def grade_in_name(name: str) -> int | None:
    """The school year of a class called “Year 2 Oak”."""
    found = _GRADE_IN_NAME.search(cells.tidy(name))
    return grade(found[0]) if found else None


def age(cell: str) -> int | None:
    """Whole years, from “6”, “6.5” or “6 years 3 months”."""
    tidied = cells.tidy(cell[:_READ].replace("½", ".5"))
    if tidied in cells.NOTHING:
        return None
    found = _AGE.fullmatch(tidied)
    years = cells.number(found[1] if found else tidied) if found or is_number(tidied) else None
    if years is None or not 1 <= years <= OLDEST:
        raise CellError(gettext_noop("“%(cell)s” is not an age in years."), cell=text(cell)[:40])
    return int(years)


def is_number(cell: str) -> bool:
    return bool(cells.NUMBER.fullmatch(cells.tidy(cell[:_READ])))

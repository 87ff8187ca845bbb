"""What each column of a class list holds, from its heading or else from its cells."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from common.spreadsheets import cells
from common.spreadsheets.errors import CellError
from school.rosters.reading import values, years
from school.rosters.reading.fields import NAMES, YEARS, Field
from school.rosters.reading.names import is_name, own_words
from school.rosters.reading.statuses import status
from school.rosters.reading.vocabulary import (
    HEADINGS,
    LISTS,
    NUMBER_WORDS,
    STATUS,
    STUDENTS,
    TEACHERS,
    key,
    words,
)

SAMPLE_ROWS = 50

_FIELDS_OF: dict[str, list[tuple[Field, int]]] = {}
# In this order, so that “Curso” is a school year if it can be, and “Roepnaam” a preferred name.
for _field in sorted(HEADINGS, key=lambda field: field in (Field.CLASS, Field.GIVEN)):
    for _rank, _heading in enumerate(HEADINGS[_field]):
        _FIELDS_OF.setdefault(_heading, []).append((Field(_field), _rank))
for _heading in STATUS["here_headings"] | STATUS["left_headings"]:
    _FIELDS_OF[_heading] = [(Field.STATUS, len(HEADINGS[Field.STATUS]))]

_SURNAMES = {"child", "first", "last", "given", "family", "kind"}
_QUALIFIER = re.compile(f"^({'|'.join(LISTS['qualifiers'])})")
_BRACKETS = re.compile(r"[(\[].*")
_DATE_FORMAT = re.compile(r"(?i)\b(dd|mm|yy|jj|tt).*")
_IN_MONTHS = re.compile(r"age(in)?(months?|mths?|mos?)$")
_SOMEONE_ELSE = re.compile("|".join(LISTS["someone_else"]))


@lru_cache(maxsize=4096)
def fields_of(heading: str) -> Sequence[tuple[Field, int]]:
    """The fields that a heading may name, each with its rank among that field's headings."""
    heading = heading[:100]
    if _SOMEONE_ELSE.search(key(heading)) or _IN_MONTHS.search(key(heading)):
        return ()
    for spelling in (heading, _BRACKETS.sub("", heading), _DATE_FORMAT.sub("", heading)):
        whole = key(spelling)
        if whole in LISTS["row_numbers"]:
            return ()
        if found := _FIELDS_OF.get(whole) or _FIELDS_OF.get(_QUALIFIER.sub("", whole)):
            return found
        rests = [whole.removeprefix(each) for each in sorted(LISTS["whose_before"])]
        rests += [whole.removesuffix(each) for each in sorted(LISTS["whose_after"])]
        for rest in rests:
            if found := _FIELDS_OF.get(_QUALIFIER.sub("", rest)):
                # A heading that says that it is the child's beats one that does not.
                return [(field, rank - 100) for field, rank in found]
    return ()


def likeness(header: list[str]) -> int:
    fields = {found[0][0] for found in map(fields_of, header) if found}
    # “Child, Julia” is somebody's name, and so is “Given”.
    known = {key(cell) for cell in header if fields_of(cell)}
    if len(fields) == 1 and len(header) > 1 and known <= _SURNAMES:
        return 0
    if [key(cell) for cell in header] == ["given"]:
        return 0
    return len(fields) if fields & NAMES else 0


def by_heading(header: list[str], sample: Sequence[list[str]]) -> tuple[dict[Field, int], bool]:
    """Each field's column, and whether two columns had an equal claim to one."""
    claims: dict[Field, list[tuple[bool, tuple[int, bool], int]]] = {}
    for index, heading in enumerate(header):
        for field, rank in fields_of(heading):
            if _fits(field, heading, column := cells_at(sample, index)):
                # Beside “Legal forename”, “Forename” is what the child is called.
                is_legal = field in NAMES and bool(_QUALIFIER.match(key(heading)))
                claims.setdefault(field, []).append((not column, (rank, is_legal), index))
                break
    ranked = {field: sorted(each) for field, each in claims.items()}
    columns = {field: each[0][2] for field, each in ranked.items()}
    _settle_names(columns, header, sample)
    _settle_section(columns, [each[2] for each in ranked.get(Field.CLASS, ())], header, sample)
    is_tied = any(
        len(each) > 1 and each[0][:2] == each[1][:2] and not each[0][0] for each in ranked.values()
    )
    return columns, is_tied


def _settle_names(
    columns: dict[Field, int], header: list[str], sample: Sequence[list[str]]
) -> None:
    """Beside a surname, “Name” is the first name, and beside a first name it is the surname."""
    if Field.NAME not in columns:
        return
    called = columns.get(Field.PREFERRED)
    if called is not None and Field.GIVEN in dict(fields_of(header[called])):
        columns.setdefault(Field.GIVEN, called)
        if columns[Field.GIVEN] == called:
            del columns[Field.PREFERRED]
    parts = {Field.GIVEN, Field.FAMILY}
    if len(known := parts & columns.keys()) == 1:
        (part,), (other,) = known, parts - known
        if not _is_inside(sample, columns[part], columns[Field.NAME]):
            columns[other] = columns.pop(Field.NAME)


def _settle_section(
    columns: dict[Field, int], of_class: list[int], header: list[str], sample: Sequence[list[str]]
) -> None:
    """A class may be in two columns, as “1” and “A”."""
    sections = [at for at, heading in enumerate(header) if key(heading) in LISTS["sections"]]
    section = next((at for at in sections if cells_at(sample, at)), None)
    if section is None:
        if _is_letter_of_year(columns, sample):
            columns[Field.SECTION] = columns.pop(Field.CLASS)
        return
    others = [at for at in of_class if at != section and cells_at(sample, at)]
    is_letter = _majority(cells_at(sample, section), lambda cell: re.fullmatch(r"\w", cell))
    if others and _majority(cells_at(sample, others[0]), _is_year_of_class):
        columns[Field.CLASS], columns[Field.SECTION] = others[0], section
    elif is_letter and not others and columns.keys() & YEARS:
        columns.pop(Field.CLASS, None)
        columns[Field.SECTION] = section


def _is_letter_of_year(columns: dict[Field, int], sample: Sequence[list[str]]) -> bool:
    """Do the years each have a class “A”? A long list may show that only below the sample."""
    year = next((columns[field] for field in YEARS if field in columns), None)
    if year is None or (at := columns.get(Field.CLASS)) is None:
        return False
    pairs = {(key(row[year]), key(row[at])) for row in sample if len(row) > max(year, at)}
    pairs = {pair for pair in pairs if all(pair)}
    # Otherwise it may be one class of mixed ages.
    if len(pairs) == len(dict(pairs)):
        return False
    is_shared = len(pairs) > len({letter for _, letter in pairs}) or len(sample) == SAMPLE_ROWS
    return is_shared and _majority(cells_at(sample, at), lambda c: len(c) == 1 and c.isalpha())


def _is_year_of_class(cell: str) -> bool:
    return years.is_year(re.sub(r"(?i)^(class|std|standard)\W*", "", cell))


def lone_part_of_name(columns: dict[Field, int], sample: Sequence[list[str]]) -> int | None:
    """The one column of names, if it seems to hold only first names or only last ones."""
    named = [field for field in NAMES & columns.keys() if cells_at(sample, columns[field])]
    if len(named) != 1:
        return None
    at = columns[named[0]]
    is_one_word = _majority(cells_at(sample, at), lambda cell: len(own_words(cell)) == 1)
    unused = set(range(max(map(len, sample)))) - set(columns.values())
    has_more = any(_majority(cells_at(sample, each), _may_be_name) for each in unused)
    is_part = named != [Field.NAME]
    return at if (is_one_word and is_part) or (has_more and (is_one_word or is_part)) else None


def _may_be_name(cell: str) -> bool:
    return key(cell).isalpha() and is_name(cell) and key(cell) not in LISTS["sexes"]


def _is_inside(sample: Sequence[list[str]], part: int, whole: int) -> bool:
    """Does one column repeat a part of another? It takes most rows, as a child may be Liam Li."""
    pairs = [(row[part], row[whole]) for row in sample if len(row) > max(part, whole)]
    inside = [set(words(a)[:1]) <= set(words(b)) for a, b in pairs if a.strip() and b.strip()]
    return sum(inside) > len(inside) / 2


def _fits(field: Field, heading: str, column: list[str]) -> bool:
    """“School year” may head 2025/26, “Estado” a part of an address, and “Left” a date."""
    is_loose = key(heading) in LISTS["loose"]
    if field in YEARS:
        is_dated = _majority(column, lambda cell: re.match(r"20[0-9]{2}", cell))
        return _majority(column, years.is_year) if is_loose else not is_dated
    if field == Field.ROLE and is_loose:
        return _majority(column, lambda cell: key(cell) in STUDENTS | TEACHERS)
    if field == Field.STATUS and (is_loose or key(heading) not in HEADINGS[field]):
        return any(status(cell, heading) for cell in column)
    return True


def by_contents(sample: Sequence[list[str]]) -> tuple[dict[Field, int], bool]:
    """For a list with no header: each field's likeliest column, and whether that is a guess."""
    columns: dict[Field, int] = {}
    worded: list[int] = []
    is_guess = False
    for index in range(max(map(len, sample), default=0)):
        column = cells_at(sample, index)
        if not column or column == [str(n) for n in range(1, len(column) + 1)]:
            continue
        field = _kind(column)
        if field is None:
            worded.append(index)
        else:
            is_guess |= columns.setdefault(field, index) != index or field == Field.ID
    if worded and len(worded) > 1 and _repeats(cells_at(sample, worded[-1])):
        columns[Field.CLASS] = worded.pop()
        is_guess |= set(map(key, cells_at(sample, columns[Field.CLASS]))) <= LISTS["sexes"]
    if len(worded) == 1:
        return columns | {Field.NAME: worded[0]}, is_guess
    return columns | dict(zip((Field.GIVEN, Field.FAMILY), worded, strict=False)), True


def _kind(column: list[str]) -> Field | None:
    if _majority(
        column, lambda cell: any(cells.date_readings(cells.TIME.sub("", cells.tidy(cell))))
    ):
        return Field.BORN
    if _majority(column, lambda cell: _reads(values.age, cell)):
        return Field.AGE
    if _majority(column, years.is_year):
        return Field.GRADE
    return Field.ID if _majority(column, values.is_number) else None


def is_detail(cell: str) -> bool:
    """An age, a school year or a birth date, rather than a part of a name."""
    # Ka, VI and Segundo are names, and also ways to write a school year.
    word = cell.strip()
    may_be_name = re.fullmatch(r"[A-Z][a-z]", word) or (
        key(word) in NUMBER_WORDS and word[0].isupper()
    )
    return _kind([cell]) is not None and not may_be_name


def _reads(parse: Callable[[str], object], cell: str) -> bool:
    try:
        return parse(cell) is not None
    except CellError:
        return False


def _repeats(column: list[str]) -> bool:
    return len(column) > 2 and len(set(column)) <= len(column) / 3


def _majority(column: list[str], test: Callable[[str], object]) -> bool:
    return sum(bool(test(cell)) for cell in column) > len(column) / 2


def cells_at(sample: Sequence[list[str]], index: int) -> list[str]:
    """The cells of a column that are not empty."""
    return list(filter(None, (values.text(row[index]) for row in sample if index < len(row))))

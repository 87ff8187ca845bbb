"""What each column of a class list holds, from its heading or else from its cells."""

import re
from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import lru_cache

from common.spreadsheets import cells
from common.spreadsheets.errors import CellError
from school.rosters.reading import values


class Field(StrEnum):
    NAME = "name"
    GIVEN = "given"
    FAMILY = "family"
    CLASS = "class"
    BORN = "born"
    AGE = "age"
    YEAR = "year"
    GRADE = "grade"
    ID = "id"
    ROLE = "role"
    STATUS = "status"


NAMES = {Field.NAME, Field.GIVEN, Field.FAMILY}

# Each field's headings as `values.key` leaves them. Of two in one table, the earlier wins.
_HEADINGS = {
    Field.NAME: "fullname name names lastfirst lastnamefirstname surnameforename firstlast "
    "firstandlastname firstnamelastname namelastfirst nameofchild nameofpupil nameofstudent "
    "displayname student pupil child learner students pupils children learners "
    "nomcomplet nombrecompleto eleve alumno naam",
    Field.GIVEN: "firstname forename givenname first forenames firstnames givennames fname given "
    "christianname namefirst prenom vorname nombre nombres voornaam preferredfirstname "
    "preferredforename preferredgivenname preferredname chosenname knownas",
    Field.FAMILY: "lastname surname familyname last lname family namelast secondname nom "
    "nomdefamille nachname familienname apellido apellidos achternaam preferredlastname "
    "preferredsurname preferredfamilyname",
    Field.CLASS: "class classname classes classroom registration registrationgroup reggroup reg "
    "registrationform regform regclass homeroom homeroomname form formgroup formclass tutorgroup "
    "classgroup section sectionname group groupname classe klasse clase klas grupo room "
    "classcode reggrp",
    Field.BORN: "dateofbirth dob birthdate birthday born datebirth bday birth datedenaissance "
    "geburtsdatum fechadenacimiento geboortedatum birthyear yearofbirth",
    Field.AGE: "age ageinyears ageyears alter edad",
    Field.YEAR: "yeargroup ncyear yearnc ncy nationalcurriculumyear curriculumyear yeartaughtin "
    "yrgroup yrgrp yearlevel year yr schoolyear",
    Field.GRADE: "grade gradelevel grades gr",
    Field.ID: "id sisid sourcedid upn uniquepupilnumber number no admissionnumber admissionno "
    "adno idnumber identifier rosterid externalid localid misid",
    Field.ROLE: "role usertype",
    Field.STATUS: "status enrolmentstatus enrollmentstatus",
}
_FIELD_OF = {
    heading: (field, rank)
    for field, headings in _HEADINGS.items()
    for rank, heading in enumerate(headings.split())
}
_SURNAMES = {"child", "first", "last", "given", "family"}
_SEXES = {"f", "m", "female", "male", "g", "b", "girl", "boy"}
_WHOSE = re.compile(r"(child|student|pupil|learner)(?:s(?!ur|ec|is|ch|ta))?")
_QUALIFIER = re.compile(r"^(legal|current)")
_BRACKETS = re.compile(r"[(\[].*")
_IN_MONTHS = re.compile(r"age(in)?(months?|mths?|mos?)$")
_SOMEONE_ELSE = re.compile(r"parent|guardian|mother|father|carer|contact|teacher|staff")


@lru_cache(maxsize=4096)
def field_of(heading: str) -> tuple[Field, int] | None:
    """The field that a heading names, and its rank among that field's headings."""
    heading = heading[:100]
    if _SOMEONE_ELSE.search(values.key(heading)) or _IN_MONTHS.search(values.key(heading)):
        return None
    for spelling in (
        heading,
        _BRACKETS.sub("", heading),
        re.sub(r"(?i)\b(dd|mm|yy).*", "", heading),
    ):
        whole = values.key(spelling)
        whose = _WHOSE.match(whole)
        rest = _QUALIFIER.sub("", whole[whose.end() :] if whose else whole)
        if found := _FIELD_OF.get(whole):
            # “Student number” is an id, but “No.” counts the rows.
            return None if whole in ("number", "no") else found
        if found := _FIELD_OF.get(rest):
            # A heading that says that it is the child's beats one that does not.
            return found[0], found[1] - 100 * bool(whose)
    return None


def likeness(header: list[str]) -> int:
    fields = {found[0] for found in map(field_of, header) if found}
    # “Child, Julia” is somebody's name, and so is “Given”.
    if len(fields) == 1 and len(header) > 1 and _SURNAMES & set(map(values.key, header)):
        return 0
    if [values.key(cell) for cell in header] == ["given"]:
        return 0
    return len(fields) if fields & NAMES else 0


def by_heading(header: list[str], sample: Sequence[list[str]]) -> tuple[dict[Field, int], bool]:
    """Each field's column, and whether two columns had an equal claim to one."""
    claims: dict[Field, list[tuple[bool, int, int]]] = {}
    for index, heading in enumerate(header):
        if (found := field_of(heading)) and _fits(found[0], column := cells_at(sample, index)):
            claims.setdefault(found[0], []).append((not column, found[1], index))
    ranked = {field: sorted(each) for field, each in claims.items()}
    columns = {field: each[0][2] for field, each in ranked.items()}
    # Beside a surname, “Name” is the first name. Beside a first name it may be the surname.
    if Field.NAME in columns and len(NAMES & columns.keys()) == 2:
        (part,) = (NAMES - {Field.NAME}) & columns.keys()
        whole = cells_at(sample, columns[Field.NAME])
        is_whole = part == Field.GIVEN and _majority(whole, lambda name: " " in name)
        if not is_whole and not _is_inside(sample, columns[part], columns[Field.NAME]):
            (other,) = NAMES - columns.keys()
            columns[other] = columns.pop(Field.NAME)
    is_tied = any(
        len(each) > 1 and each[0][:2] == each[1][:2] and not each[0][0] for each in ranked.values()
    )
    return columns, is_tied


def _is_inside(sample: Sequence[list[str]], part: int, whole: int) -> bool:
    """Does one column repeat a part of another? It takes most rows, as a child may be Liam Li."""
    pairs = [(row[part], row[whole]) for row in sample if len(row) > max(part, whole)]
    inside = [values.key(a) in values.key(b) for a, b in pairs if a.strip() and b.strip()]
    return sum(inside) > len(inside) / 2


def _fits(field: Field, column: list[str]) -> bool:
    """“School year” may head 2025/26."""
    return field != Field.YEAR or not _majority(column, lambda cell: re.match(r"20[0-9]{2}", cell))


def by_contents(sample: Sequence[list[str]]) -> tuple[dict[Field, int], bool]:
    """For a list with no header: each field's likeliest column, and whether that is a guess."""
    columns: dict[Field, int] = {}
    words: list[int] = []
    is_guess = False
    for index in range(max(map(len, sample), default=0)):
        column = cells_at(sample, index)
        if not column or column == [str(n) for n in range(1, len(column) + 1)]:
            continue
        field = _kind(column)
        if field is None:
            words.append(index)
        else:
            is_guess |= columns.setdefault(field, index) != index or field == Field.ID
    if words and len(words) > 1 and _repeats(cells_at(sample, words[-1])):
        columns[Field.CLASS] = words.pop()
        is_guess |= set(map(values.key, cells_at(sample, columns[Field.CLASS]))) <= _SEXES
    if len(words) == 1:
        return columns | {Field.NAME: words[0]}, is_guess
    return columns | dict(zip((Field.GIVEN, Field.FAMILY), words, strict=False)), True


def _kind(column: list[str]) -> Field | None:
    if _majority(
        column, lambda cell: any(cells.date_readings(cells.TIME.sub("", cells.tidy(cell))))
    ):
        return Field.BORN
    if _majority(column, lambda cell: _reads(values.age, cell)):
        return Field.AGE
    if _majority(column, lambda cell: _reads(values.grade, cell)):
        return Field.GRADE
    return Field.ID if _majority(column, values.is_number) else None


def is_detail(cell: str) -> bool:
    """An age, a school year or a birth date, rather than a part of a name."""
    return _kind([cell]) is not None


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

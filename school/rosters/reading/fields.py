"""What a column of a class list can hold."""

from enum import StrEnum


class Field(StrEnum):
    NAME = "name"
    GIVEN = "given"
    FAMILY = "family"
    PARTICLE = "particle"
    SECOND_FAMILY = "second-family"
    PREFERRED = "preferred"
    PREFERRED_FAMILY = "preferred-family"
    CLASS = "class"
    # The letter of a class whose year is in another column.
    SECTION = "section"
    BORN = "born"
    AGE = "age"
    YEAR = "year"
    GRADE = "grade"
    DUTCH_YEAR = "dutch-year"
    ID = "id"
    ROLE = "role"
    STATUS = "status"


# Any one of these is enough to name a child.
NAMES = {Field.NAME, Field.GIVEN, Field.FAMILY, Field.PREFERRED, Field.PREFERRED_FAMILY}
NAME_PARTS = (*sorted(NAMES), Field.PARTICLE, Field.SECOND_FAMILY)
YEARS = (Field.GRADE, Field.YEAR, Field.DUTCH_YEAR)

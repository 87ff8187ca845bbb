"""What the matching rule is given, and what it finds. A class is any whole number."""

from dataclasses import dataclass, field
from enum import StrEnum


@dataclass(frozen=True, slots=True, eq=False)
class Record:
    """A child whom the school has."""

    pk: int
    name: str
    ids: tuple[str, ...] = ()
    classes: frozenset[int] = frozenset()
    # The lowest that it can be today, and as it was given. None if no age was ever given.
    age: int | None = None
    recorded_age: int | None = None
    grade: int | None = None
    is_archived: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Listed:
    """A row of the list."""

    name: str
    id: str = ""
    classes: frozenset[int] = frozenset()
    age: int | None = None
    grade: int | None = None
    # What an earlier reading of the same row could have made of it.
    other_names: tuple[str, ...] = ()
    other_classes: frozenset[int] = frozenset()
    # The list says that they have left.
    is_gone: bool = False

    @property
    def facts(self) -> tuple[object, ...]:
        """Rows with the same facts cannot be told apart, so it is no matter which is which."""
        return self.name, self.id, self.classes, self.age, self.grade, self.is_gone


class Reason(StrEnum):
    """Why a match is in doubt."""

    AGE = "age"
    NAME = "name"
    ID = "id"
    MOVED = "moved"
    OTHER_CLASS = "other-class"
    NEW_CLASSMATES = "new-classmates"
    LEAVER = "leaver"
    SEVERAL = "several"


@dataclass(frozen=True)
class Doubt:
    row: Listed
    reason: Reason
    # The likeliest comes first.
    candidates: tuple[Record, ...]
    # None is a new child. That is the safer mistake, as two records can be merged.
    assumed: Record | None
    is_likely: bool


@dataclass
class Matching:
    sure: dict[Listed, Record] = field(default_factory=dict)
    doubts: list[Doubt] = field(default_factory=list)

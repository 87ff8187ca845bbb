"""Questions about one row or one child, each with an answer that is safe to assume."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple


class Place(NamedTuple):
    file: str
    row: int | None = None


@dataclass(frozen=True)
class Remark:
    """A problem, a question or a note, with its place in the files."""

    place: Place
    text: str
    values: Mapping[str, object] = field(default_factory=dict)

    def cause(self, translate: Callable[[str], str] = str) -> str:
        return translate(self.text) % self.values if self.values else translate(self.text)


class Topic(StrEnum):
    """The page groups decisions by this, and one answer can be given for a whole group."""

    LINE = "line"
    STATUS = "status"
    AGE = "age"
    CLASS = "class"
    CHILD = "child"
    COLLEAGUES_CHILD = "colleagues-child"
    ERASED = "erased"
    MOVE = "move"
    TEACHER = "teacher"
    LIKELY_CHILD = "likely-child"
    UNLISTED = "unlisted"


class Option(NamedTuple):
    value: str
    text: str
    # The child of the school's whom it is about, to be shown with it.
    child: int | None = None


@dataclass(slots=True, eq=False)
class Decision:
    # A digest, as the answers are stored and the file's contents are not.
    key: str
    topic: Topic
    remark: Remark
    options: tuple[Option, ...]
    answer: str
    # Nobody chose the answer. The page waits for someone to, unless it is very likely right.
    is_assumed: bool
    is_likely: bool
    # The child who was chosen had been chosen for another row.
    was_taken: bool = False

    @property
    def is_open(self) -> bool:
        return self.is_assumed and not self.is_likely

    @property
    def chosen(self) -> Option:
        return next(option for option in self.options if option.value == self.answer)

"""Whether a row's child is at the school, from a word, a code, or a yes or no."""

from enum import StrEnum
from itertools import pairwise

from common.spreadsheets import cells
from school.rosters.reading.vocabulary import READ, STATUS, STATUS_CODES, key, words


class Status(StrEnum):
    HERE = "here"
    LEFT = "left"
    COMING = "coming"


def status(cell: str, heading: str = "") -> Status | None:
    """None for a word or a code that could mean anything."""
    tidied, word, about = cells.tidy(cell[:READ]), key(cell), key(heading)
    if tidied in cells.NOTHING:
        return Status.HERE
    if about in STATUS["coded_headings"] and (code := STATUS_CODES.get(tidied.removesuffix(".0"))):
        return Status(code)
    is_yes = word in STATUS["yes"]
    if is_yes or word in STATUS["no"]:
        if about in STATUS["here_headings"]:
            return Status.HERE if is_yes else Status.LEFT
        if about in STATUS["left_headings"]:
            return Status.LEFT if is_yes else Status.HERE
    return _of_words(word, words(cell))


def _of_words(whole: str, parts: list[str]) -> Status | None:
    for each in Status:
        if whole in STATUS[each]:
            return each
    if len(parts) > 1 and parts[0] in STATUS["negations"]:
        return Status.LEFT if "".join(parts[1:]) in STATUS["here"] else None
    if not STATUS["left"].intersection(parts):
        return None
    is_turned = any(a in STATUS["left"] and b in STATUS["arriving"] for a, b in pairwise(parts))
    is_dated = any(map(str.isdigit, whole))
    is_also_here = len(parts[0]) > 1 and parts[0] in STATUS["here"]
    return None if is_also_here or (is_turned and not is_dated) else Status.LEFT


def is_gone(cell: str) -> bool:
    return status(cell) == Status.LEFT

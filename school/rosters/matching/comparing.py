"""How far two names, ids or ages agree."""

import re
from difflib import SequenceMatcher
from enum import Enum, auto
from functools import lru_cache

from school.rosters.matching.records import Listed, Record
from school.rosters.reading.values import folded
from school.rosters.reading.vocabulary import LISTS, key

# The youngest at which a child is in kindergarten, less the years that they may be out by.
_KINDERGARTEN_AGE, _YEARS_OUT = 5, 2
_RECEPTION = -1
_SPELLING = 0.84


class Name(Enum):
    SAME = auto()
    # One is a part of the other, or the same words in another order or without their accents.
    PART = auto()
    # They share a word, or are spelt nearly alike.
    ALIKE = auto()
    OTHER = auto()


class Age(Enum):
    UNKNOWN = auto()
    SAME = auto()
    GROWN = auto()
    # The age that was first given, as an old list has it, and as a younger child would.
    STALE = auto()
    NEAR = auto()
    FAR = auto()


@lru_cache(maxsize=2**15)
def words_of(name: str) -> frozenset[str]:
    return frozenset(filter(None, map(key, re.split(r"[\s,-]+", name))))


def all_words(row: Listed) -> frozenset[str]:
    return words_of(row.name).union(*map(words_of, row.other_names))


def compare_names(row: Listed, record: Record) -> Name:
    if folded(row.name) == folded(record.name):
        return Name.SAME
    listed, stored = words_of(row.name), words_of(record.name)
    if stored and listed and (stored <= all_words(row) or listed <= stored):
        return Name.PART
    firsts = (name.partition(" ")[0] for name in (row.name, record.name))
    shared = listed & stored - LISTS["particles"]
    is_alike = shared or is_spelt_alike(row.name, record.name) or is_spelt_alike(*firsts)
    return Name.ALIKE if is_alike else Name.OTHER


def is_spelt_alike(one: str, other: str) -> bool:
    one, other = key(one), key(other)
    if abs(len(one) - len(other)) > 2 or (one[:1] != other[:1] and one[-2:] != other[-2:]):
        return False
    return SequenceMatcher(None, one, other).ratio() >= _SPELLING


def plain_id(id: str) -> str:
    """Spreadsheets drop leading zeros, and add marks to keep them."""
    return key(id).lstrip("0") or id


def is_same_kind(one: str, other: str) -> bool:
    """Could one system have given both ids? An admission number says nothing against a UPN."""
    one, other = plain_id(one), plain_id(other)
    return one.isdigit() == other.isdigit() and abs(len(one) - len(other)) <= 1


def compare_ages(row: Listed, record: Record, class_grade: int | None) -> Age:
    """`class_grade` is that of a class which the child would join."""
    if row.age is not None and record.age is not None:
        older = row.age - record.age
        if older in (0, 1):
            return Age.SAME if row.age == record.recorded_age else Age.GROWN
        if row.age == record.recorded_age:
            return Age.STALE
        return Age.NEAR if older in (-1, 2) else Age.FAR
    return _compare_years(row, record, class_grade if row.grade is None else row.grade)


def _compare_years(row: Listed, record: Record, grade: int | None) -> Age:
    """A stored school year may have been assumed, so only a step back counts against a match."""
    if grade is not None and record.grade is not None:
        if grade >= record.grade:
            return Age.SAME if grade == record.grade else Age.GROWN
        if record.grade == _RECEPTION:
            return Age.UNKNOWN
        return Age.NEAR if grade == record.grade - 1 else Age.FAR
    ages = [
        age if age is not None or year is None else _KINDERGARTEN_AGE + year
        for age, year in ((row.age, grade), (record.age, record.grade))
    ]
    if ages[0] is None or ages[1] is None:
        return Age.UNKNOWN
    return Age.FAR if ages[1] - ages[0] > _YEARS_OUT - (row.age is not None) else Age.UNKNOWN

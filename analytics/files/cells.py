"""What a cell means, in each of the ways that people write it."""

import re
import unicodedata
from collections.abc import Callable
from datetime import date, timedelta
from typing import Generic, TypeVar

T = TypeVar("T")

LARGEST = 999
_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), "-")
_INVISIBLE = dict.fromkeys(map(ord, "\0\x1a\u200b\u200e\u200f\ufeff"))
_NOTHING = {"", "-", "na", "n/a", "#n/a", "nan", "null", "none"}
_NUMBER = re.compile(r"[+-]?([0-9]{1,18}([.,][0-9]*)?|[.,][0-9]+)(e[+-]?[0-9]{1,2})?")
_OPERATIONS = {"+": "+", "plus": "+", "-": "-", "minus": "-"}
_TRUTHS = {"true": True, "yes": True, "y": True, "false": False, "no": False, "n": False}

_TIME = re.compile(r"(^|[t ,]+)[0-9]{1,2}:[0-9]{2}.*")
_NUMERIC_DATE = re.compile(r"([0-9]{1,4})([-/.]) ?([0-9]{1,2})\2 ?([0-9]{1,4})\.?")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
# A spreadsheet's days, and seconds and milliseconds since 1970: the range, units a day, and day 0.
_COUNTS = (
    (36_526, 73_050, 1, date(1899, 12, 30)),
    (1e8, 1e11, 86_400, date(1970, 1, 1)),
    (1e11, 1e14, 86_400_000, date(1970, 1, 1)),
)


class CellError(ValueError):
    """Ends a sentence that starts with the cell's place and value."""


class Memo(dict[str, T], Generic[T]):
    """Parses each spelling once. A column of a million cells has few."""

    MOST = 100_000

    def __init__(self, column: str, parse: Callable[[str], T]) -> None:
        self.column, self.parse = column, parse

    def __missing__(self, cell: str) -> T:
        try:
            value = self.parse(cell)
        except CellError as error:
            shown = repr(cell[:40]) if cell.strip() else "an empty cell"
            raise CellError(f"column {self.column!r}: {shown} {error}") from None
        if len(self) < self.MOST:
            self[cell] = value
        return value


def tidy(cell: str) -> str:
    if not cell.isascii() or not cell.isprintable():
        cell = unicodedata.normalize("NFKC", cell).translate(_DASHES | _INVISIBLE)
    # A spreadsheet needs '+ or ="+" to keep a sign from starting a formula.
    return cell.strip().removeprefix("=").strip("'\"").lower()


def name(cell: str) -> str:
    if found := " ".join(unicodedata.normalize("NFC", cell).translate(_INVISIBLE).split()):
        return found
    raise CellError("names no learner")


def operation(cell: str) -> str:
    if found := _OPERATIONS.get(tidy(cell)):
        return found
    raise CellError("is not + or -")


def number(cell: str) -> float | None:
    text = tidy(cell)
    if _NUMBER.fullmatch(text):
        return float(text.replace(",", "."))
    if text in _NOTHING:
        return None
    raise CellError("is not a number")


def whole_number(cell: str) -> int | None:
    value = number(cell)
    if value is not None and not value.is_integer():
        raise CellError("is not a whole number")
    return None if value is None else int(value)


def operand(cell: str) -> int:
    value = whole_number(cell)
    if value is None or not 0 <= value <= LARGEST:
        raise CellError(f"is not a number from 0 to {LARGEST}")
    return value


def truth(cell: str) -> bool | None:
    text = tidy(cell)
    if text in _TRUTHS or text in _NOTHING:
        return _TRUTHS.get(text)
    if _NUMBER.fullmatch(text) and (value := number(text)) in (0, 1):
        return value == 1
    raise CellError("is not 1, 0, TRUE or FALSE")


def seconds(cell: str) -> float | None:
    value = number(cell)
    if value is not None and value < 0:
        raise CellError("is less than no time")
    return value


def age(cell: str) -> int | None:
    value = number(cell)
    if value is not None and not 1 <= value <= 120:
        raise CellError("is not an age in years")
    return None if value is None else int(value)


class Days:
    """Reads the day from a date or a time stamp. The model has no use for the hour.

    03/04/2025 needs `day_first`. `undecided` keeps such a cell while that is not known, and a
    cell that can be read only one way settles it.
    """

    def __init__(self, day_first: bool | None) -> None:
        self.day_first = day_first
        self.undecided = ""
        self._first_number: float | None = None
        self._dates = Memo("at", self._day)

    def __call__(self, cell: str) -> int | None:
        if cell[4:5] == "-" == cell[7:8]:
            return self._dates[cell[:10]]
        return self._dates[_TIME.sub("", tidy(cell))]

    def _day(self, text: str) -> int | None:
        if text in _NOTHING:
            return None
        try:
            if _NUMBER.fullmatch(text):
                return self._counted(float(text.replace(",", ".")))
            if found := _NUMERIC_DATE.fullmatch(text):
                return self._numeric(found).toordinal()
            return _date_in_words(text).toordinal()
        except (ValueError, OverflowError):
            raise CellError("is not a date such as 2025-03-31") from None

    def _counted(self, value: float) -> int | None:
        """The column's first number says what it counts. If no date, it only gives an order."""
        if self._first_number is None:
            self._first_number = value
        for least, most, per_day, start in _COUNTS:
            if least <= self._first_number < most:
                return (start + timedelta(days=value // per_day)).toordinal()
        return None

    def _numeric(self, found: re.Match[str]) -> date:
        first, second, last = int(found[1]), int(found[3]), int(found[4])
        if len(found[1]) == 4:
            return date(first, second, last)
        year = last + 2000 * (last < 100)
        if self.day_first is None and first != second:
            if found[2] == "." or max(first, second) > 12:
                self.day_first = second <= 12
            else:
                self.undecided = self.undecided or found[0]
        return date(year, first, second) if self.day_first is False else date(year, second, first)


def _date_in_words(text: str) -> date:
    """31 March 2025, Mar 31, 2025 or 31-Mar-25."""
    [month] = [number for number, month in enumerate(_MONTHS, start=1) if month in text]
    day, year = map(int, re.findall(r"[0-9]+", text))
    return date(year + 2000 * (year < 100), month, day)

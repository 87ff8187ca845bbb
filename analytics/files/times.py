"""Reads the column `at`: the day for the model, and the moment for putting answers in order."""

import re
from datetime import date, datetime, timedelta
from typing import NamedTuple

from analytics.files.cells import Memo
from common.spreadsheets import cells
from common.spreadsheets.cells import NOTHING, NUMBER, SPREADSHEET_DAY_ZERO, TIME, tidy
from common.spreadsheets.errors import CellError

DAY = 86_400
# A spreadsheet's days, and seconds and milliseconds since 1970: the range, units a day, and day 0.
_COUNTS = (
    (36_526, 73_050, 1, SPREADSHEET_DAY_ZERO),
    (1e8, 1e11, DAY, date(1970, 1, 1)),
    (1e11, 1e14, DAY * 1000, date(1970, 1, 1)),
)
_CLOCK = re.compile(
    r"(?P<hour>[0-9]{1,2}):(?P<minute>[0-9]{2})(?::(?P<second>[0-9]{2}(?:[.,][0-9]+)?))?"
    r" ?(?:(?P<half>[ap])\.? ?m\b\.?)? ?(?:utc|gmt)?"
    r"(?:(?P<sign>[+-])(?P<hours>[0-9]{1,2}):?(?P<minutes>[0-9]{2})?)?"
)


class When(NamedTuple):
    # An ordinal.
    day: int | None = None
    # Only for comparing with the column's others.
    moment: float | None = None
    # It has a time of day. Spreadsheets write midnight for a date that has none.
    is_timed: bool = False


UNKNOWN = When()


class Times:
    """03/04/2025 needs `day_first`. `undecided` keeps such a cell while that is not known, and a
    cell that can be read only one way settles it.
    """

    def __init__(self, day_first: bool | None) -> None:
        self.day_first = day_first
        self.undecided = ""
        self._first_number: float | None = None
        self._dates = Memo("at", self._date)

    def __call__(self, cell: str) -> When:
        if cell[4:5] == "-" == cell[7:8]:
            when = self._dates[cell[:10]]
            try:
                clock, offset = _of_iso(datetime.fromisoformat(cell))
            except ValueError:
                clock, offset = _of_text(tidy(cell))
        else:
            text = tidy(cell)
            when, (clock, offset) = self._dates[TIME.sub("", text)], _of_text(text)
        if when.day is None or not (clock or offset):
            return when
        return When(when.day, when.day * DAY + clock - offset, clock > 0)

    def _date(self, text: str) -> When:
        if text in NOTHING:
            return UNKNOWN
        try:
            if NUMBER.fullmatch(text):
                return self._counted(float(text.replace(",", ".")))
            day = self._written(text).toordinal()
        except (ValueError, OverflowError):
            raise CellError("is not a date such as 2025-03-31") from None
        return When(day, day * DAY)

    def _counted(self, value: float) -> When:
        """The column's first number says what it counts. If no date, it only gives an order."""
        if self._first_number is None:
            self._first_number = value
        for least, most, per_day, start in _COUNTS:
            if least <= self._first_number < most:
                days, rest = divmod(value, per_day)
                day = (start + timedelta(days=days)).toordinal()
                return When(day, (day + rest / per_day) * DAY, rest > 0)
        return When(None, value)

    def _written(self, text: str) -> date:
        by_day, by_month = cells.date_readings(text)
        if self.day_first is None and by_day != by_month:
            if "." in text or not (by_day and by_month):
                self.day_first = by_day is not None
            else:
                self.undecided = self.undecided or text
        if found := by_month if self.day_first is False else by_day:
            return found
        raise ValueError(text)


def _of_iso(at: datetime) -> tuple[float, float]:
    """Seconds since midnight, and the seconds by which its zone is ahead of UTC."""
    offset = at.utcoffset()
    clock = at.hour * 3600 + at.minute * 60 + at.second + at.microsecond / 1e6
    return clock, offset.total_seconds() if offset else 0


def _of_text(text: str) -> tuple[float, float]:
    if not (found := _CLOCK.search(text)):
        return 0, 0
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"] == "p")
    second = float((found["second"] or "0").replace(",", "."))
    offset = int(found["hours"] or 0) * 3600 + int(found["minutes"] or 0) * 60
    clock = hour * 3600 + int(found["minute"]) * 60 + second
    return clock, -offset if found["sign"] == "-" else offset

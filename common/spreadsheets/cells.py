"""Text, numbers and dates in a cell, in each of the ways that people write them."""

import re
import unicodedata
from datetime import date

from common.spreadsheets.errors import CellError, gettext_noop

NOTHING = {"", "-", "na", "n/a", "#n/a", "nan", "null", "none"}
NUMBER = re.compile(r"[+-]?([0-9]{1,18}([.,][0-9]*)?|[.,][0-9]+)(e[+-]?[0-9]{1,2})?")
TIME = re.compile(r"(^|[t ,]+)[0-9]{1,2}:[0-9]{2}.*")
# A spreadsheet stores a date as a count of days from this one.
SPREADSHEET_DAY_ZERO = date(1899, 12, 30)

_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), "-")
_INVISIBLE = dict.fromkeys(map(ord, "\0\x1a\u200b\u200e\u200f\ufeff"))
# A terminal's colour codes, and control characters other than spaces.
_CONTROLS = re.compile(r"\x1b\[[0-9;]*m|[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]")
_NUMERIC_DATE = re.compile(r"([0-9]{1,4})[-/. 年] ?([0-9]{1,2})[-/. 月] ?([0-9]{1,4})[.日]?")
# How each month's name starts, in English, Spanish, French, German and Dutch.
_MONTHS = [
    re.compile(rf"(?<![^\W\d])({starts})")
    for starts in (
        *("jan|jän|ene", "f[eé][bv]", "m[aä]r|maa|mrt|mrz", "a[pbv]r", "ma[yi]|mei", "jun|juin"),
        *("jul|juil", "aug|ago|ao[uû]", "sep", "o[ck]t", "nov", "d[eéi][cz]"),
    )
]


def tidy(cell: str) -> str:
    """A cell ready to be compared or parsed, not shown."""
    if not cell.isascii() or not cell.isprintable():
        cell = unicodedata.normalize("NFKC", cell).translate(_DASHES | _INVISIBLE)
    # A spreadsheet needs '+ or ="+" to keep a sign from starting a formula.
    return cell.strip().removeprefix("=").strip("'\"").lower()


def text(cell: str) -> str:
    """A cell ready to be shown: its own letters, with single spaces and nothing unseen."""
    if not cell.isprintable():
        cell = _CONTROLS.sub("", cell)
    return " ".join(unicodedata.normalize("NFC", cell).translate(_INVISIBLE).split())


def number(cell: str) -> float | None:
    tidied = tidy(cell)
    if NUMBER.fullmatch(tidied):
        return float(tidied.replace(",", "."))
    if tidied in NOTHING:
        return None
    raise CellError(gettext_noop("is not a number"))


def date_readings(tidied: str) -> tuple[date | None, date | None]:
    """A date read with the day first, and with the month first. None where that makes no date."""
    if found := _NUMERIC_DATE.fullmatch(tidied):
        first, second, last = map(int, found.groups())
        if len(found[1]) == 4:
            return (_date(first, second, last),) * 2
        return _date(last, second, first), _date(last, first, second)
    # 31 March 2025, Mar 31st, 2025 or 31-Mar-25.
    months = [month for month, name in enumerate(_MONTHS, start=1) if name.search(tidied)]
    numbers = [int(digits) for digits in re.findall(r"[0-9]{1,4}", tidied)]
    if len(months) != 1 or len(numbers) != 2:
        return None, None
    day, year = numbers[::-1] if numbers[0] > 31 else numbers
    return (_date(year, months[0], day),) * 2


def _date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year + 2000 * (year < 100), month, day)
    except ValueError:
        return None

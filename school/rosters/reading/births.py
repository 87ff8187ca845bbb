"""Birth dates become ages here, and go no further."""

import re
from datetime import date, timedelta

from common.spreadsheets import cells
from common.spreadsheets.errors import gettext_noop
from school.rosters.reading import values
from school.rosters.reading.decisions import Place
from school.rosters.reading.roster import Person, Roster, RosterQuestion
from school.rosters.reading.vocabulary import LISTS, key

# Every game is open to an older child, so a year either way is not worth a question.
OLDEST_ASKED_ABOUT = 11


class Births:
    """Collects one roster's birth dates, since a later row may show how to read an earlier one."""

    def __init__(self, roster: Roster, today: date, day_first: bool | None) -> None:
        self.roster, self.today, self.day_first = roster, today, day_first
        # For each file, the orders that it has shown. True is day first.
        self._orders: dict[str, set[bool]] = {}
        self._open: list[tuple[Person, Place, str, int, int]] = []

    def hint(self, place: Place, cell: str) -> None:
        """A heading or an instruction may say “DD/MM/YYYY”."""
        if found := re.search(r"\b((dd?|jj|tt)\W?mm?|mm?\W?dd?)\W?(yy|aa|jj)", cell.lower()):
            self._orders.setdefault(place.file, set()).add(not found[0].startswith("m"))
        elif key(cell) in LISTS["day_first"]:
            self._orders.setdefault(place.file, set()).add(True)

    def add(self, person: Person, place: Place, cell: str) -> None:
        tidied = cells.TIME.sub("", cells.tidy(cell[:100]))
        if tidied in cells.NOTHING:
            return
        by_day, by_month = (self._age(born, tidied) for born in self._readings(tidied))
        if by_day is not None and by_month is not None:
            if by_day == by_month:
                person.age = by_day
            else:
                self._open.append((person, place, tidied, by_day, by_month))
        elif by_day is not None or by_month is not None:
            self._orders.setdefault(place.file, set()).add(by_day is not None)
            person.age = by_month if by_day is None else by_day
        else:
            text = gettext_noop("“%(cell)s” is not a birth date such as 2019-03-31.")
            self.roster.problem(place, text, cell=values.text(cell)[:40])

    def settle(self) -> None:
        for person, place, tidied, by_day, by_month in self._open:
            shown = self._orders.get(place.file) or ({True} if "." in tidied else set())
            if len(shown) == 1:
                person.age = by_day if True in shown else by_month
                continue
            lower = min(by_day, by_month)
            person.age = {True: by_day, False: by_month, None: lower}[self.day_first]
            if lower <= OLDEST_ASKED_ABOUT:
                text = gettext_noop(
                    "“%(cell)s” may have the day or the month first, "
                    "which makes the child %(by_day)s or %(by_month)s."
                )
                self.roster.ask(
                    RosterQuestion.DATE_ORDER,
                    place,
                    text,
                    cell=tidied,
                    by_day=by_day,
                    by_month=by_month,
                )

    def _readings(self, tidied: str) -> tuple[date | None, date | None]:
        digits = re.sub(r"[.,][0-9]*$", "", tidied)
        if not (digits.isascii() and digits.isdigit()):
            return cells.date_readings(tidied)
        if len(digits) == 4 and digits[:2] in ("19", "20"):
            # From a year alone comes the lowest age that the child can have.
            return (date(int(digits), 12, 31),) * 2
        if len(digits) == 5:
            return (cells.SPREADSHEET_DAY_ZERO + timedelta(days=int(digits)),) * 2
        if len(digits) != 8:
            return None, None
        year_first = cells.date_readings(f"{digits[:4]}-{digits[4:6]}-{digits[6:]}")
        if self._age(year_first[0], tidied) is not None:
            return year_first
        return cells.date_readings(f"{digits[:2]}/{digits[2:4]}/{digits[4:]}")

    def _age(self, born: date | None, tidied: str) -> int | None:
        if born is None:
            return None
        today = self.today
        age = today.year - born.year - ((today.month, today.day) < (born.month, born.day))
        # A year written as 98.
        if age < -20 and str(born.year) not in tidied:
            age += 100
        return age if 0 <= age <= values.OLDEST else None

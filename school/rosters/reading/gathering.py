"""Gathers the rows of lists that give each person's classes by name."""

from collections.abc import Iterable

from common.spreadsheets.errors import TableError, gettext_noop
from school.rosters.reading import values
from school.rosters.reading.decisions import Place
from school.rosters.reading.roster import SHORT_ID, Class, Person, Roster, RosterError
from school.rosters.reading.years import grade_in_name

# The limit on rows bounds neither, as a cell may name many classes.
MAX_CLASSES = 200_000
MAX_ENROLMENTS = 1_000_000
_NO_CLASS = {"", "-", "n/a", "#n/a"}


class ClassList:
    """Rows are one person only if their id is."""

    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self._classes: dict[str, Class] = {}
        self._people: dict[tuple[str, bool, str], Person] = {}
        self._in_any_file: dict[tuple[bool, str, str], Person] = {}
        self._enrolments = 0

    def add(self, person: Person, class_names: Iterable[str], heading: str = "") -> bool:
        """False if the row is refused, or is one more class for an earlier row."""
        roster, place = self.roster, person.place
        names = [name for name in map(values.text, class_names) if name.lower() not in _NO_CLASS]
        if not roster.accepts_name(place, person.name) or not all(
            roster.accepts_length(place, text) for text in (person.id, *names)
        ):
            return False
        key = (place.file, person.is_teacher, person.id)
        first = person
        if len(person.id) > SHORT_ID:
            named = (person.is_teacher, person.id, values.folded(person.name))
            first = self._in_any_file.get(named, person)
        if person.id:
            first = self._people.setdefault(key, first)
        if values.folded(first.name) != values.folded(person.name):
            text = gettext_noop("The id “%(id)s” is already that of %(name)s.")
            roster.problem(place, text, id=person.id, name=first.name)
            return False
        if first is person:
            roster.people.append(person)
            self._in_any_file[person.is_teacher, person.id, values.folded(person.name)] = person
        for name in names:
            first.join(self._class(name, heading))
        self._enrolments += len(names)
        self._check_size(place)
        return first is person

    def _check_size(self, place: Place) -> None:
        if len(self._classes) > MAX_CLASSES:
            text = gettext_noop("This makes over %(limit)s classes, the limit.")
            limit = MAX_CLASSES
        elif self._enrolments > MAX_ENROLMENTS:
            text = gettext_noop("This makes over %(limit)s enrolments, the limit.")
            limit = MAX_ENROLMENTS
        else:
            return
        raise RosterError(place.file, TableError(text, line=place.row, limit=f"{limit:,}"))

    def _class(self, name: str, heading: str) -> Class:
        key = values.folded(name)
        if key not in self._classes:
            self._classes[key] = Class(name, grade=grade_in_name(name, heading))
            self.roster.classes.append(self._classes[key])
        return self._classes[key]

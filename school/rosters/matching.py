"""Which of the school's people and classes a roster's rows are: by id, or else by name."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable

from django.db.models import Q

from common.spreadsheets.errors import TableError, gettext_noop
from school.access import restorable_students, visible_classes, visible_students
from school.models import Role, RosterId, School, SchoolClass, User
from school.rosters.reading.roster import (
    SHORT_ID,
    Choices,
    Class,
    Person,
    Roster,
    RosterError,
    RosterQuestion,
)
from school.rosters.reading.values import folded

MEMBERSHIPS = (
    SchoolClass.students.through,
    SchoolClass.teachers.through,
    SchoolClass.former_members.through,
)


def key_of(row: Person | Class) -> str:
    kind = "class" if isinstance(row, Class) else "teacher" if row.is_teacher else "student"
    return f"{kind}:{row.id}"


class Known:
    """What the school has, as far as the person importing may see it."""

    def __init__(self, school: School | None, by: User | None) -> None:
        people = User.objects.filter(school=school)
        classes = SchoolClass.objects.filter(school=school, archived_on=None)
        ids = RosterId.objects.filter(school=school)
        # An archived class gives its id up to whichever class has it next.
        ids = ids.filter(school_class__archived_on=None)
        # For a teacher: who is in a colleague's class too, and the names behind others' ids.
        self.shared: set[int] = set()
        self.out_of_reach: dict[str, str] = {}
        if by and not by.is_administrator:
            own = Q(pk__in=visible_students(by)) | Q(pk__in=restorable_students(by))
            people, others = people.filter(own), classes.exclude(teachers=by)
            classes = visible_classes(by)
            self.shared = set(people.filter(classes__in=others).values_list("pk", flat=True))
            elsewhere = ids.filter(person__role=Role.STUDENT).exclude(person__in=people)
            self.out_of_reach = dict(elsewhere.values_list("key", "person__name"))
        self.people = {person.pk: person for person in people.order_by("pk")}
        self.classes = {each.pk: each for each in classes.order_by("pk")}
        self.ids: dict[str, int] = {
            key: person or school_class or 0
            for key, person, school_class in ids.values_list("key", "person", "school_class")
        }
        self.classes_of: defaultdict[int, set[int]] = defaultdict(set)
        for members in MEMBERSHIPS:
            places = members.objects.filter(schoolclass__in=classes)
            for person, school_class in places.values_list("user_id", "schoolclass_id"):
                self.classes_of[person].add(school_class)

    def with_ids(self, *kinds: str) -> set[int]:
        return {pk for key, pk in self.ids.items() if key.startswith(kinds)}


def match_classes(roster: Roster, known: Known) -> dict[Class, SchoolClass]:
    matches = {
        row: known.classes[pk]
        for row in roster.classes
        if (pk := known.ids.get(key_of(row))) in known.classes
    }
    taken = known.with_ids("class:") if roster.is_export else set()
    by_name: defaultdict[str, list[SchoolClass]] = defaultdict(list)
    for school_class in known.classes.values():
        if school_class.pk not in taken:
            by_name[folded(school_class.name)].append(school_class)
    for row in roster.classes:
        if row not in matches and (same := by_name.get(folded(row.name))):
            if len(same) > 1 and not row.id:
                # A guess could put the children before the wrong teacher.
                text = gettext_noop("More than one class is called “%(name)s”. Rename one first.")
                file = roster.people[0].place.file
                raise RosterError(file, TableError(text, name=row.name))
            matches[row] = same.pop(0)
    return matches


class PeopleMatcher:
    """Pairs rows with people, the surest pairs first. Nobody is paired twice."""

    def __init__(self, roster: Roster, known: Known, classes: dict[Class, SchoolClass]) -> None:
        self.roster, self.known, self.classes = roster, known, classes
        self.matches: dict[Person, User] = {}
        self._free = dict(known.people)
        self._with_ids = known.with_ids("student:", "teacher:")

    def match(self, choices: Choices) -> dict[Person, User]:
        self._by_id()
        classes_of = self.known.classes_of
        self._pair(
            lambda row: [row.email.lower()] if row.is_teacher and row.email else [],
            lambda person: [person.email.lower()],
            by_name=False,
        )
        # Of two namesakes in a class, each finds the one of their own age.
        self._pair(
            lambda row: [(pk, row.age) for pk in self._class_pks(row)],
            lambda person: [(pk, person.age) for pk in classes_of[person.pk]],
        )
        self._pair(self._class_pks, lambda person: classes_of[person.pk])
        self._pair(lambda row: [True] if row.is_teacher or not row.classes else [], _if_active)
        # A child whose every class is listed here, but without them, has moved.
        listed = {school_class.pk for school_class in self.classes.values()}
        self._pair(
            lambda row: [True],
            lambda person: _if_active(person) if classes_of[person.pk] <= listed else [],
        )
        self._from_other_classes(choices)
        return self.matches

    def _class_pks(self, row: Person) -> list[int]:
        return [self.classes[each].pk for each in row.classes if each in self.classes]

    def _owner_of_id(self, row: Person) -> User | None:
        return self._free.get(self.known.ids.get(key_of(row), 0))

    def _by_id(self) -> None:
        for row in self.roster.people:
            if (person := self._owner_of_id(row)) and folded(person.name) == folded(row.name):
                self.matches[row] = self._free.pop(person.pk)
        rows = [row for row in self.roster.people if row not in self.matches]
        if not self.roster.is_export:
            self._drop_shifted_numbers(rows)
        for row in rows:
            person = self._owner_of_id(row)
            if person and (self.roster.is_export or self._is_alike(row, person)):
                self.matches[row] = self._free.pop(person.pk)
            elif person:
                # Two teachers may each number their own list from 1.
                text = gettext_noop(
                    "The id “%(id)s” is that of %(other)s in another class, "
                    "so %(name)s is found by name."
                )
                self.roster.note(row.place, text, id=row.id, other=person.name, name=row.name)
                row.id = ""

    def _is_alike(self, row: Person, person: User) -> bool:
        """Is the id more than a row number, or does something else agree too?"""
        classes = self.known.classes_of[person.pk]
        return (
            len(row.id) > SHORT_ID
            or not (row.classes or classes)
            or not classes.isdisjoint(self._class_pks(row))
        )

    def _drop_shifted_numbers(self, rows: list[Person]) -> None:
        """A register is numbered afresh when a child comes or goes, which is no change of name."""
        numbered = [row for row in rows if row.id.isdecimal() and len(row.id) <= 3]
        owners = {row: person for row in numbered if (person := self._owner_of_id(row))}
        listed = {folded(row.name) for row in numbered}
        present = {
            (folded(person.name), pk)
            for person in self._free.values()
            for pk in self.known.classes_of[person.pk] or [0]
        }
        shifted: dict[str, Person] = {}
        for row, person in owners.items():
            old, new = folded(person.name), folded(row.name)
            is_here = any((new, pk) in present for pk in self._class_pks(row) or [0])
            # Sam may become Sam B just as another Sam arrives.
            is_renamed = old.split()[:1] == new.split()[:1] and not is_here
            if (old in listed or is_here) and not is_renamed and self._is_alike(row, person):
                shifted.setdefault(row.place.file, row)
        for row in shifted.values():
            text = gettext_noop("The list is numbered afresh, so its children are found by name.")
            self.roster.note(row.place, text)
        for row in numbered:
            if row.place.file in shifted:
                row.id = ""

    def _from_other_classes(self, choices: Choices) -> None:
        pairs = self._pairs(lambda row: [True], _if_active, by_name=True)
        if not pairs:
            return
        first = next(iter(pairs))
        text = gettext_noop("Another class already has a child called %(name)s.")
        self.roster.ask(RosterQuestion.NAMESAKES, first.place, text, name=first.name)
        if choices.same_children:
            self.matches |= pairs

    def _pair(
        self,
        row_marks: Callable[[Person], Iterable[Hashable]],
        person_marks: Callable[[User], Iterable[Hashable]],
        *,
        by_name: bool = True,
    ) -> None:
        for row, person in self._pairs(row_marks, person_marks, by_name=by_name).items():
            self.matches[row] = self._free.pop(person.pk)

    def _pairs(
        self,
        row_marks: Callable[[Person], Iterable[Hashable]],
        person_marks: Callable[[User], Iterable[Hashable]],
        *,
        by_name: bool,
    ) -> dict[Person, User]:
        """The rows and people, as yet unpaired, that share a name and one of their marks."""
        # A row with an id is nobody who has another.
        waiting: dict[Hashable, dict[int, User]] = defaultdict(dict)
        for pk, person in self._free.items():
            name = folded(person.name) if by_name else ""
            for mark in person_marks(person):
                for has_id in (False,) if pk in self._with_ids else (False, True):
                    waiting[name, mark, person.is_student, has_id][pk] = person
        pairs: dict[Person, User] = {}
        paired: set[int] = set()
        for row in self.roster.people if waiting else ():
            name = folded(row.name) if by_name else ""
            for mark in () if row in self.matches else row_marks(row):
                same = waiting.get((name, mark, not row.is_teacher, bool(row.id)), {})
                while same and row not in pairs:
                    person = same.pop(next(iter(same)))
                    if person.pk not in paired:
                        paired.add(person.pk)
                        pairs[row] = person
        return pairs


def _if_active(person: User) -> list[bool]:
    return [True] if person.is_active else []

"""What an import would change."""

from collections import Counter
from dataclasses import dataclass, field

from school.models import Action, School, SchoolClass, User
from school.rosters.known import Known
from school.rosters.reading.decisions import Decision, Remark
from school.rosters.reading.roster import Choices, Class, Person, Roster, RosterQuestion


@dataclass
class ImportPlan:
    roster: Roster
    choices: Choices
    known: Known
    # What the school looked like, so that a plan which has gone stale is not applied.
    stamp: tuple[int, ...]
    # The rows that the school has already. Changes are made to these objects, unsaved.
    classes: dict[Class, SchoolClass]
    people: dict[Person, User]
    # The row that each decision is about, by its key.
    asked: dict[str, Person] = field(default_factory=dict)
    # For each edited row, the values that its fields had.
    edited: dict[Person | Class, dict[str, object]] = field(default_factory=dict)
    joining: dict[Person, list[Class]] = field(default_factory=dict)
    leaving: dict[Person, list[SchoolClass]] = field(default_factory=dict)
    archiving: set[Person] = field(default_factory=set)
    restoring: set[Person] = field(default_factory=set)
    closing: list[SchoolClass] = field(default_factory=list)
    # Rows made for the children of a listed class whom the list does not name.
    unlisted: list[Person] = field(default_factory=list)
    # New children of whom the files give no age or school year.
    assumed: set[Person] = field(default_factory=set)
    new_ids: list[Person | Class] = field(default_factory=list)

    @property
    def new_people(self) -> list[Person]:
        return [row for row in self.roster.people if row not in self.people]

    @property
    def new_classes(self) -> list[Class]:
        return [row for row in self.roster.classes if row not in self.classes]

    @property
    def changed(self) -> set[Person | Class]:
        return {*self.edited, *self.joining, *self.leaving, *self.archiving, *self.restoring}

    @property
    def is_empty(self) -> bool:
        return not (
            self.new_people or self.new_classes or self.changed or self.new_ids or self.closing
        )

    def edit(self, row: Person | Class, **values: object) -> None:
        stored = self.people[row] if isinstance(row, Person) else self.classes[row]
        for name, value in values.items():
            if (old := getattr(stored, name)) != value:
                self.edited.setdefault(row, {}).setdefault(name, old)
                setattr(stored, name, value)

    def changes(self) -> dict[str, int]:
        new = Counter(row.is_teacher for row in self.new_people)
        moved = {row for row in (*self.joining, *self.leaving) if not row.is_teacher}
        counts = {
            "children": new[False],
            "teachers": new[True],
            "classes": len(self.new_classes),
            "changed": len(self.changed - moved - self.archiving),
        }
        more = {"moved": len(moved), "archived": len(self.archiving) + len(self.closing)}
        return counts | {name: count for name, count in more.items() if count}

    def unanswered(self) -> dict[RosterQuestion, Remark]:
        choices = self.choices
        answered = {
            RosterQuestion.COLUMNS: bool(choices.columns),
            RosterQuestion.DATE_ORDER: choices.day_first is not None,
            RosterQuestion.CLASS: bool(choices.class_name),
            RosterQuestion.GRADE: choices.grade is not None,
        }
        return {each: why for each, why in self.roster.questions.items() if not answered[each]}

    def undecided(self) -> list[Decision]:
        return [each for each in self.roster.decisions.values() if each.is_open]


def school_version(school: School | None) -> tuple[int, ...]:
    if school is None:
        return ()
    actions = [Action.IMPORT, Action.UNDO, Action.MERGE]
    return (
        school.audit_entries.filter(action__in=actions).count(),
        school.people.filter(is_active=False).count(),
        school.classes.exclude(archived_on=None).count(),
    )

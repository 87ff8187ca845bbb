"""What the school has, as far as the person importing may see it."""

from collections import defaultdict
from functools import cached_property

from django.db.models import Q

from school.access import restorable_students, visible_classes, visible_students
from school.models import Action, AuditEntry, ErasedMark, Role, RosterId, School, SchoolClass, User
from school.rosters.matching import Record
from school.rosters.matching.comparing import plain_id
from school.rosters.reading.roster import Class, Person
from school.rosters.reading.values import CHILD_AGES

MEMBERSHIPS = (
    SchoolClass.students.through,
    SchoolClass.teachers.through,
    SchoolClass.former_members.through,
)


def key_of(row: Person | Class) -> str:
    kind = "class" if isinstance(row, Class) else "teacher" if row.is_teacher else "student"
    return f"{kind}:{row.id}"


def _plain_key(key: str) -> str:
    kind, _, id = key.partition(":")
    return f"{kind}:{plain_id(id)}"


class Known:
    def __init__(self, school: School | None, by: User | None) -> None:
        self.school = school
        people = User.objects.filter(school=school)
        classes = SchoolClass.objects.filter(school=school, archived_on=None)
        ids = RosterId.objects.filter(school=school)
        # An archived class gives its id up to whichever class has it next.
        ids = ids.filter(school_class__archived_on=None)
        # For a teacher: who is in a colleague's class too, and what lies outside their own.
        self.shared: set[int] = set()
        self.others_children: dict[int, User] = {}
        self.others_classes: dict[int, str] = {}
        if by and not by.is_administrator:
            own = Q(pk__in=visible_students(by)) | Q(pk__in=restorable_students(by))
            self.others_children = people.filter(role=Role.STUDENT).exclude(own).in_bulk()
            people, others = people.filter(own), classes.exclude(teachers=by)
            classes = visible_classes(by)
            self.others_classes = dict(others.values_list("pk", "name"))
            self.shared = set(people.filter(classes__in=others).values_list("pk", flat=True))
        self.people = {person.pk: person for person in people.order_by("pk")}
        self.classes = {each.pk: each for each in classes.order_by("pk")}
        self.ids: dict[str, int] = {}
        self.ids_of: defaultdict[int, list[str]] = defaultdict(list)
        for key, person, school_class in ids.values_list("key", "person", "school_class"):
            self.ids[key] = person or school_class or 0
            if person:
                self.ids_of[person].append(key.partition(":")[2])
        self._plain_ids = {_plain_key(key): pk for key, pk in self.ids.items()}
        self.classes_of: defaultdict[int, set[int]] = defaultdict(set)
        for members in MEMBERSHIPS:
            places = members.objects.filter(schoolclass__in=classes)
            for person, school_class in places.values_list("user_id", "schoolclass_id"):
                self.classes_of[person].add(school_class)
        # A plan edits the objects, and these stay as they were.
        self.records = {pk: self.record_of(p) for pk, p in self.people.items() if p.is_student}
        self.class_names = {pk: each.name for pk, each in self.classes.items()}

    def owner_of(self, row: Person | Class) -> int:
        """Whose id the row has, with or without its leading zeros. 0 for nobody's."""
        key = key_of(row)
        return (self.ids.get(key) or self._plain_ids.get(_plain_key(key), 0)) if row.id else 0

    def record_of(self, child: User) -> Record:
        has_age = child.recorded_age in CHILD_AGES
        return Record(
            child.pk,
            child.name,
            tuple(self.ids_of[child.pk]),
            frozenset(self.classes_of[child.pk]),
            age=child.age if has_age else None,
            recorded_age=child.recorded_age if has_age else None,
            grade=child.recorded_grade,
            is_archived=not child.is_active,
        )

    @cached_property
    def removed_teachers(self) -> set[tuple[int, int]]:
        places = SchoolClass.removed_teachers.through.objects.filter(user__school=self.school)
        return set(places.values_list("user_id", "schoolclass_id"))

    @cached_property
    def erased_marks(self) -> set[str]:
        return set(ErasedMark.objects.filter(school=self.school).values_list("digest", flat=True))

    @cached_property
    def archived_for_being_disabled(self) -> set[int]:
        """0.1.0 took an export's disabled child to have left. Its imports have no `kind`."""
        if self.school is None:
            return set()
        entries = AuditEntry.objects.filter(school=self.school)
        imports = entries.filter(action=Action.IMPORT, kind="").values_list("at", flat=True)
        days = {at.astimezone(self.school.zone).date() for at in imports}
        by_hand = set(entries.filter(action=Action.ARCHIVE).values_list("person", flat=True))
        return {pk for pk, each in self.people.items() if each.archived_on in days} - by_hand

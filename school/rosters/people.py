"""Which of the school's people a roster's rows are, with a question wherever that is in doubt."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from common.spreadsheets.errors import gettext_noop
from school.erased import marks_of
from school.models import SchoolClass, User
from school.rosters.known import Known
from school.rosters.matching import Doubt, Listed, Reason, Record, match_children
from school.rosters.matching.comparing import Age, compare_ages, is_same_kind, words_of
from school.rosters.reading.decisions import Decision, Option, Place, Remark, Topic
from school.rosters.reading.roster import SHORT_ID, Choices, Class, Person, Roster
from school.rosters.reading.values import folded

NEW, SAME = "new", "same"
_SAME_CHILD, _NEW_CHILD = gettext_noop("The same child"), gettext_noop("A new child")
_LEAVE_OUT = (
    Option(SAME, gettext_noop("The same child: leave the row out")),
    Option(NEW, _NEW_CHILD),
)
_REASONS = {
    Reason.AGE: gettext_noop("The school has a child called %(name)s, of another age."),
    Reason.NAME: gettext_noop("%(name)s may be the child whom the school has as %(other)s."),
    Reason.ID: gettext_noop("The school has a child called %(name)s, with another id."),
    Reason.MOVED: gettext_noop("%(name)s may have moved from another class."),
    Reason.OTHER_CLASS: gettext_noop("Another class already has a child called %(name)s."),
    Reason.NEW_CLASSMATES: gettext_noop(
        "The class has a child called %(name)s, but the others in the list are new to it."
    ),
    Reason.LEAVER: gettext_noop("A child called %(other)s has left, and is archived."),
    Reason.SEVERAL: gettext_noop("More than one child is called %(name)s."),
}


def name_the_unnamed(roster: Roster, known: Known) -> None:
    """A delta gives only the id of whoever has not changed."""
    for row in roster.leavers:
        if not row.name and (person := known.people.get(known.owner_of(row))):
            row.name = person.name
    lost = set()
    for school_class in roster.classes:
        if stored := known.classes.get(known.owner_of(school_class)):
            school_class.name = school_class.name or stored.name
    for row in roster.people:
        if not row.name and (person := known.people.get(known.owner_of(row))):
            row.name = person.name
        if not row.name:
            lost.add(row)
        if not row.name and row.classes:
            text = gettext_noop("Nobody in these files or in the school has the id “%(id)s”.")
            roster.problem(row.place, text, id=row.id[:40])
        for each in [each for each in row.classes if not each.name]:
            text = gettext_noop("No class in these files or in the school has the id “%(id)s”.")
            roster.problem(row.place, text, id=each.id[:40])
            del row.classes[each]
    roster.leave_out(lost)
    roster.classes = [each for each in roster.classes if each.name]


def match_teachers(roster: Roster, known: Known) -> dict[Person, User]:
    """By id, email address or name. Staff have no namesakes, as nothing else tells them apart."""
    free = {pk: each for pk, each in known.people.items() if not each.is_student}
    by_email = {each.email.lower(): pk for pk, each in free.items() if each.email}
    by_name = {folded(each.name): pk for pk, each in sorted(free.items(), key=_active_last)}
    rows = [row for row in (*roster.people, *roster.leavers) if row.is_teacher]
    matches: dict[Person, User] = {}

    def by_id(row: Person) -> int:
        person = free.get(known.owner_of(row))
        is_alike = person and words_of(person.name) & words_of(row.name)
        return person.pk if person and (roster.is_export or is_alike) else 0

    def by_name_alone(row: Person) -> int:
        pk = by_name.get(folded(row.name), 0)
        has_other = row.id and any(is_same_kind(row.id, id) for id in known.ids_of[pk])
        return 0 if has_other and roster.is_export else pk

    for find in (by_id, lambda row: by_email.get(row.email.lower(), 0), by_name_alone):
        for row in rows:
            if row not in matches and (pk := find(row)) in free:
                matches[row] = free.pop(pk)
    return matches


def _active_last(item: tuple[int, User]) -> tuple[bool, int]:
    return item[1].is_active, -item[0]


class ChildMatcher:
    def __init__(
        self, roster: Roster, known: Known, classes: Mapping[Class, SchoolClass], choices: Choices
    ) -> None:
        self.roster, self.known, self.choices = roster, known, choices
        # A class that is yet to be made has a number below zero.
        self.numbers = {row: -n for n, row in enumerate(roster.classes, start=1)}
        self.numbers |= {row: each.pk for row, each in classes.items()}
        self.named = {folded(each.name): pk for pk, each in known.classes.items()}
        self.named |= {folded(row.name): pk for row, pk in self.numbers.items() if pk > 0}
        # The row that each question is about.
        self.asked: dict[str, Person] = {}
        self._seen: Counter[tuple[Place, str]] = Counter()

    def match(self) -> dict[Person, User]:
        roster, known = self.roster, self.known
        rows = {self._listed(row, is_gone=False): row for row in roster.students}
        rows |= {
            self._listed(row, is_gone=True): row
            for row in roster.leavers
            if row.name and not row.is_teacher
        }
        grades = {self.numbers[row]: row.grade for row in roster.classes if row.grade is not None}
        grades |= {pk: each.grade for pk, each in known.classes.items() if each.grade is not None}
        matching = match_children(
            list(rows),
            list(known.records.values()),
            is_export=roster.is_export,
            is_delta=roster.is_delta,
            class_grades=grades,
        )
        decided = {doubt: self._ask(doubt, rows[doubt.row]) for doubt in matching.doubts}
        found = {row: record.pk for row, record in matching.sure.items()} | _share(decided)
        matches = {rows[row]: known.people[pk] for row, pk in found.items()}
        new = {row: each for each, row in rows.items() if not each.is_gone and row not in matches}
        roster.leave_out(self._others_children(new) | self._erased(new))
        return matches

    def _listed(self, row: Person, *, is_gone: bool) -> Listed:
        classes = (self.numbers.get(at) or self.named.get(folded(at.name)) for at in row.classes)
        others = (self.named.get(folded(name)) for name in row.other_classes)
        return Listed(
            row.name,
            row.id,
            frozenset(filter(None, classes)),
            row.age,
            row.grade,
            row.other_names,
            frozenset(filter(None, others)),
            is_gone,
        )

    def _ask(self, doubt: Doubt, row: Person) -> Decision:
        records, assumed, is_likely = doubt.candidates, doubt.assumed, doubt.is_likely
        # `--same-children` and `--different-children` answer for namesakes in other classes.
        is_answered = doubt.reason == Reason.OTHER_CLASS and self.choices.same_children is not None
        if is_answered:
            assumed = _only_fit(doubt) if self.choices.same_children else None
        values = [SAME] if len(records) == 1 else [f"child-{each.pk}" for each in records]
        options = [Option(v, _SAME_CHILD, each.pk) for v, each in zip(values, records, strict=True)]
        remark = Remark(
            row.place, _REASONS[doubt.reason], {"name": row.name, "other": records[0].name}
        )
        decision = self.roster.decide(
            Topic.LIKELY_CHILD if is_likely else Topic.CHILD,
            remark,
            [*options, Option(NEW, _NEW_CHILD)],
            assumed=values[records.index(assumed)] if assumed else NEW,
            is_likely=is_likely,
            about=(row.place, row.name, [each.pk for each in records], self._twin(row)),
        )
        if is_answered and (assumed or not self.choices.same_children):
            decision.is_assumed = False
        self.asked[decision.key] = row
        return decision

    def _twin(self, row: Person) -> int:
        """Tells apart namesakes who were typed on one line."""
        self._seen[row.place, row.name] += 1
        return self._seen[row.place, row.name]

    def _others_children(self, new: Mapping[Person, Listed]) -> set[Person]:
        """A teacher may neither take a colleague's child nor make a second one of them."""
        known, theirs = self.known, set()
        by_name = defaultdict(list)
        for child in known.others_children.values():
            by_name[folded(child.name)].append(known.record_of(child))
        for row, listed in new.items():
            same = by_name.get(folded(row.name), [])
            is_strong = self.roster.is_export or len(row.id) > SHORT_ID
            if is_strong and known.owner_of(row) in {each.pk for each in same}:
                text = gettext_noop(
                    "%(name)s is in the school already, outside your classes, and is left out. "
                    "An administrator can move them."
                )
                self.roster.note(row.place, text, name=row.name)
                theirs.add(row)
            elif len(words_of(row.name)) > 1 and any(_may_be(listed, each) for each in same):
                text = gettext_noop(
                    "The school has a child called %(name)s outside your classes. "
                    "If this is that child, ask an administrator to move them."
                )
                if self._is_left_out(Topic.COLLEAGUES_CHILD, row, text):
                    theirs.add(row)
        return theirs

    def _erased(self, new: Mapping[Person, Listed]) -> set[Person]:
        text = gettext_noop(
            "%(name)s seems to be a child whose records were erased. "
            "If so, have the office take them off its list."
        )
        return {
            row
            for row in (new if self.known.erased_marks else ())
            if self.known.erased_marks & marks_of(row.name, [row.id], [c.name for c in row.classes])
            and self._is_left_out(Topic.ERASED, row, text)
        }

    def _is_left_out(self, topic: Topic, row: Person, text: str) -> bool:
        remark = Remark(row.place, text, {"name": row.name})
        decision = self.roster.decide(topic, remark, _LEAVE_OUT, assumed=SAME)
        self.asked[decision.key] = row
        return decision.answer == SAME


def _may_be(row: Listed, record: Record) -> bool:
    has_other_id = len(row.id) > SHORT_ID and any(is_same_kind(row.id, id) for id in record.ids)
    is_other = has_other_id or compare_ages(row, record, None) == Age.FAR
    return not (is_other or record.is_archived)


def _only_fit(doubt: Doubt) -> Record | None:
    """Of several namesakes, the one whose age fits, if only one's does."""
    records = [each for each in doubt.candidates if not each.is_archived]
    if len(records) > 1:
        fitting = (Age.UNKNOWN, Age.SAME, Age.GROWN)
        records = [each for each in records if compare_ages(doubt.row, each, None) in fitting]
    return records[0] if len(records) == 1 else None


def _share(decided: Mapping[Doubt, Decision]) -> dict[Listed, int]:
    """A child is only one row's. Whoever was given them later is asked about again."""
    taken: dict[int, Listed] = {}
    for doubt, decision in sorted(decided.items(), key=lambda item: item[1].is_assumed):
        pk = decision.chosen.child
        if pk in taken:
            decision.was_taken = not decision.is_assumed
            decision.answer, decision.is_assumed, decision.is_likely = NEW, True, False
        elif pk:
            taken[pk] = doubt.row
    return {row: pk for pk, row in taken.items()}

"""Which of the school's classes a roster's classes are."""

import re
from collections import defaultdict

from common.spreadsheets.errors import TableError, gettext_noop
from school.models import SchoolClass
from school.rosters.known import Known
from school.rosters.reading.decisions import Option, Place, Remark, Topic
from school.rosters.reading.roster import Class, Roster, RosterError
from school.rosters.reading.values import folded
from school.rosters.reading.vocabulary import key

_OPTIONS = (
    Option("same", gettext_noop("The same class")),
    Option("new", gettext_noop("Another class")),
)


def spelling_of(name: str) -> tuple[str, ...]:
    """The same for “Oak.” and “Oak”, and for “1-A” and “01a”, but not for “1.1” and “11”."""
    runs = re.findall(r"[0-9]+|[^0-9]+", name)
    parts = (run.lstrip("0") or "0" if run.isdigit() else key(run) for run in runs)
    return tuple(filter(None, parts)) or (name,)


def leave_out_others_classes(roster: Roster, known: Known) -> None:
    """A teacher may neither take a colleague's class nor make a second one of it."""
    own = {folded(each.name) for each in known.classes.values()}
    taken = set(map(spelling_of, known.others_classes.values()))
    theirs = {
        row: None
        for row in roster.classes
        if known.owner_of(row) in known.others_classes
        or (spelling_of(row.name) in taken and folded(row.name) not in own)
    }
    for row in theirs:
        text = gettext_noop(
            "“%(name)s” is another teacher’s class, and is left out. If you teach it too, ask "
            "them or an administrator to add you. If yours is another class, rename it in the list."
        )
        roster.note(Place(""), text, name=row.name or row.id)
    if theirs:
        placed = (each for each in roster.people if each.classes)
        roster.leave_out({each for each in placed if each.classes.keys() <= theirs.keys()})
        roster.classes = [each for each in roster.classes if each not in theirs]
        for person in roster.people:
            person.classes = {each: None for each in person.classes if each not in theirs}


def match_classes(roster: Roster, known: Known) -> dict[Class, SchoolClass]:
    """Two spellings of one class become one of the roster's."""
    matches = {
        row: known.classes[pk]
        for row in roster.classes
        if (pk := known.owner_of(row)) in known.classes
    }
    taken = {each.pk for each in matches.values()}
    by_name: defaultdict[str, list[SchoolClass]] = defaultdict(list)
    for school_class in known.classes.values():
        if school_class.pk not in taken:
            by_name[folded(school_class.name)].append(school_class)
    with_ids = {pk for key, pk in known.ids.items() if key.startswith("class:")}
    for row in roster.classes:
        if row in matches or not (same := by_name.get(folded(row.name))):
            continue
        if len(same) > 1 and not row.id:
            # A guess could put the children before the wrong teacher.
            text = gettext_noop("More than one class is called “%(name)s”. Rename one first.")
            raise RosterError(roster.people[0].place.file, TableError(text, name=row.name))
        if not (row.id and same[0].pk in with_ids) or _has_new_id(roster, row):
            matches[row] = same.pop(0)
    if not roster.is_export:
        _match_spellings(roster, known, matches)
    return matches


def _has_new_id(roster: Roster, row: Class) -> bool:
    """As in a new year, or from a new system. Or else it is a class at another school."""
    text = gettext_noop("The school has a class called “%(name)s”, with another id.")
    asked = Remark(Place(""), text, {"name": row.name, "id": row.id})
    return roster.decide(Topic.CLASS, asked, _OPTIONS, assumed="same").answer == "same"


def _match_spellings(roster: Roster, known: Known, matches: dict[Class, SchoolClass]) -> None:
    stored = {spelling_of(each.name): each for each in known.classes.values()}
    first: dict[tuple[str, ...], Class] = {}
    merged: dict[Class, Class] = {}
    for row in sorted(roster.classes, key=lambda row: (row not in matches, len(row.name))):
        spelling = spelling_of(row.name)
        other = first.get(spelling) or stored.get(spelling)
        # If the school has both spellings, an earlier import may have made a class of a slip.
        is_settled = row in matches and spelling not in first
        if is_settled or not other or not _is_misspelt(roster, row, other.name):
            first.setdefault(spelling, row)
        elif isinstance(other, Class):
            merged[row] = other
            matches.pop(row, None)
        else:
            row.name, matches[row], first[spelling] = other.name, other, row
    if merged:
        roster.classes = [each for each in roster.classes if each not in merged]
        for person in roster.people:
            person.other_classes += tuple(each.name for each in person.classes if each in merged)
            person.classes = {merged.get(each, each): None for each in person.classes}


def _is_misspelt(roster: Roster, row: Class, other: str) -> bool:
    text = gettext_noop("“%(name)s” looks like the class “%(other)s”.")
    asked = Remark(Place(""), text, {"name": row.name, "other": other})
    return roster.decide(Topic.CLASS, asked, _OPTIONS, assumed="same").answer == "same"

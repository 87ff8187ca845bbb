"""OneRoster 1.1 and 1.2, and Microsoft School Data Sync v2 and v2.1, which are cut down from it.

A user's role is in users.csv (1.1, SDS v2) or in roles.csv (1.2, SDS v2.1).
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from common.spreadsheets.errors import gettext_noop
from school.rosters.reading import values
from school.rosters.reading.births import Births
from school.rosters.reading.decisions import Place
from school.rosters.reading.exports import Export, Record, headings
from school.rosters.reading.files import RosterTable
from school.rosters.reading.names import joined_name
from school.rosters.reading.roster import Class, Person, Roster
from school.rosters.reading.statuses import is_gone
from school.rosters.reading.values import identifier
from school.rosters.reading.vocabulary import STUDENTS, TEACHERS, key
from school.rosters.reading.years import lowest_grade

FORMAT = "OneRoster"
TABLES = ("manifest", "orgs", "users", "roles", "classes", "enrollments", "demographics")
HEADINGS = {"sourcedid", "usersourcedid", "classsourcedid", "propertyname", "value", "role"}
HEADINGS |= {"givenname", "familyname", "title", "name", "type", "birthdate", "status", "username"}
_RELATIVES = {"parent", "guardian", "relative"}


def recognises(tables: Mapping[str, RosterTable]) -> bool:
    return any({"sourcedid", "usersourcedid"} & set(headings(each)) for each in tables.values())


def read(roster: Roster, tables: Mapping[str, RosterTable], births: Births) -> None:
    export = Export(roster, tables)
    manifest = {key(row["propertyname"]): row["value"] for _, row in export.records("manifest")}
    modes = {name: key(manifest.get(f"file{name}", "")) for name in TABLES}
    is_partial = "delta" in modes.values()
    roster.is_delta = is_partial and modes["enrollments"] != "bulk"
    if not is_partial:
        export.require("users")
        if "status" not in headings(tables["users"]):
            roster.format = "Microsoft School Data Sync v2"
    orgs = export.records("orgs")
    export.name_school([row["name"] for _, row in orgs if key(row["type"]) == "school"])

    for place, row in export.records("classes", "sourcedId", "title"):
        id = identifier(row["sourcedid"])
        if is_gone(row["status"]):
            export.classes.setdefault(id, None)
            roster.closed_classes.append(Class("", id))
        else:
            export.add_class(place, Class(values.text(row["title"]), id, _grade(row)))
    others = _read_users(export, is_partial=is_partial)
    _read_enrolments(export, others, is_partial=is_partial)
    for place, row in export.records("demographics", "userSourcedId|sourcedId"):
        student = export.students.get(identifier(row["usersourcedid"]))
        if student and not is_gone(row["status"]):
            births.add(student, place, row["birthdate"])


def _grade(row: Record) -> int | None:
    return lowest_grade(row["grades"] or row["grade"])


def _read_users(export: Export, *, is_partial: bool) -> dict[str, Person | None]:
    """Adds the students and teachers. Returns the rest, as None if they could never teach."""
    roles: defaultdict[str, set[str]] = defaultdict(set)
    grades: dict[str, int] = {}
    for _, row in export.records("roles", "userSourcedId", "role"):
        if not is_gone(row["status"]):
            id = identifier(row["usersourcedid"])
            roles[id].add(key(row["role"]))
            if (grade := _grade(row)) is not None:
                grades[id] = grade

    # A 1.2 delta leaves out a role that has not changed.
    enrolled_as = {
        identifier(row["usersourcedid"]): key(row["role"])
        for _, row in (export.records("enrollments") if is_partial else ())
    }

    others: dict[str, Person | None] = {}
    has_role = not is_partial and "roles" not in export.tables
    needed = ["sourcedId", "role"] if has_role else ["sourcedId"]
    for place, row in export.records("users", *needed):
        id = identifier(row["sourcedid"])
        held = {key(row["role"]), *roles.get(id, ())} - {""} or {enrolled_as.get(id, "")}
        person = _person(place, row, is_teacher=bool(held & TEACHERS or not held & STUDENTS))
        if person.grade is None:
            person.grade = grades.get(id)
        if is_gone(row["status"]) or held - {""} <= _RELATIVES:
            others[id] = None
            if is_gone(row["status"]) and not held & _RELATIVES:
                # A deleted row need give no more than its id, so it may be either.
                roles_of = [person.is_teacher] if held & (STUDENTS | TEACHERS) else [False, True]
                export.roster.leavers += [replace(person, is_teacher=each) for each in roles_of]
            if has_role and held == {""} and not is_gone(row["status"]):
                export.roster.problem(place, gettext_noop("The role is missing."))
        elif held & (STUDENTS | TEACHERS):
            export.add_person(person)
        else:
            others[id] = person
    return others


def _person(place: Place, row: Record, *, is_teacher: bool) -> Person:
    username, given, family = values.text(row["username"]), row["givenname"], row["familyname"]
    name = joined_name(row["preferredgivenname"] or given, row["preferredfamilyname"] or family)
    return Person(
        place,
        name or username.partition("@")[0],
        other_names=(joined_name(given, family),),
        is_teacher=is_teacher,
        id=identifier(row["sourcedid"]),
        grade=_grade(row),
        is_enabled=not values.is_false(row["enableduser"]),
        username=username,
        email=values.text(row["email"]) or username,
    )


def _read_enrolments(export: Export, others: dict[str, Person | None], *, is_partial: bool) -> None:
    people = {**others, **export.students, **export.teachers}
    for place, row in export.records("enrollments", "classSourcedId", "userSourcedId"):
        id, class_id = identifier(row["usersourcedid"]), identifier(row["classsourcedid"])
        if export.classes.get(class_id, True) is None:
            continue
        role, has_ended = key(row["role"]), is_gone(row["status"])
        if is_partial:
            _add_unnamed(export, people, place, row)
        person = people.get(id)
        if has_ended:
            if person:
                person.left_classes += (Class("", class_id),)
            continue
        if person and role and role not in (TEACHERS if person.is_teacher else STUDENTS):
            if role in STUDENTS | TEACHERS:
                text = gettext_noop("%(name)s is not a “%(role)s”, so this row is left out.")
                export.roster.note(place, text, name=person.name, role=role)
            continue
        # An administrator or an aide comes in only as the teacher of a class, and as no more.
        if person and others.pop(id, None):
            export.add_person(person)
        export.enrol(place, people, id, class_id)


def _add_unnamed(
    export: Export, people: dict[str, Person | None], place: Place, row: Record
) -> None:
    """A delta holds only what has changed, so an enrolment may name ids that the school has."""
    id, class_id = identifier(row["usersourcedid"]), identifier(row["classsourcedid"])
    if id and id not in people:
        role = key(row["role"]) or "student"
        person = Person(place, "", is_teacher=role in TEACHERS, id=id)
        people[id] = person if role in STUDENTS | TEACHERS else None
        if people[id]:
            export.roster.people.append(person)
    if class_id and class_id not in export.classes and not is_gone(row["status"]):
        export.classes[class_id] = unnamed = Class("", class_id)
        export.roster.classes.append(unnamed)

"""The CSV files that a school sends to Apple School Manager."""

from collections.abc import Mapping

from school.rosters.reading import values, years
from school.rosters.reading.births import Births
from school.rosters.reading.decisions import Place
from school.rosters.reading.exports import Export, Record, headings
from school.rosters.reading.files import RosterTable
from school.rosters.reading.names import joined_name
from school.rosters.reading.roster import Class, Person, Roster

FORMAT = "Apple School Manager"
TABLES = ("locations", "students", "staff", "courses", "classes", "rosters")
HEADINGS = {"personid", "locationid", "locationname", "courseid", "classid", "rosterid"}
HEADINGS |= {"studentid", "coursename"}


def recognises(tables: Mapping[str, RosterTable]) -> bool:
    marks = {"personid", "locationid"}
    return len(tables) > 1 and any(marks <= set(headings(each)) for each in tables.values())


def read(roster: Roster, tables: Mapping[str, RosterTable], births: Births) -> None:
    export = Export(roster, tables)
    export.require("students")
    export.name_school([row["locationname"] for _, row in export.records("locations")])
    for place, row in export.records("students", "person_id"):
        child = _person(place, row, is_teacher=False)
        child.other_classes = (tables["students"].title,)
        export.add_person(child)
    staff: dict[str, Person | None] = {
        values.identifier(row["personid"]): _person(place, row, is_teacher=True)
        for place, row in export.records("staff", "person_id")
    }
    courses = {row["courseid"]: row["coursename"] for _, row in export.records("courses")}
    for place, row in export.records("classes", "class_id"):
        id = values.identifier(row["classid"])
        name = values.text(row["classnumber"]) or values.text(courses.get(row["courseid"], ""))
        export.add_class(place, Class(name or id, id))
        for heading, cell in row.items():
            if id and heading.startswith("instructorid") and values.identifier(cell):
                # The files give no roles, so staff come in only as the teacher of a class.
                if teacher := staff.get(values.identifier(cell)):
                    export.add_person(teacher)
                export.enrol(place, staff, cell, id)
    for place, row in export.records("rosters", "class_id", "student_id"):
        export.enrol(place, export.students, row["studentid"], row["classid"])


def _person(place: Place, row: Record, *, is_teacher: bool) -> Person:
    return Person(
        place,
        joined_name(row["firstname"], row["lastname"]),
        is_teacher=is_teacher,
        id=values.identifier(row["personid"]),
        grade=years.lowest_grade(row["gradelevel"]),
        username=values.text(row["sisusername"]),
        email=values.text(row["emailaddress"]) if is_teacher else "",
    )

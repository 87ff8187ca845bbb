"""The CSV files that a district sends to Clever."""

import re
from collections.abc import Mapping

from school.rosters.reading import values
from school.rosters.reading.births import Births
from school.rosters.reading.exports import Export, headings
from school.rosters.reading.files import RosterTable
from school.rosters.reading.names import joined_name
from school.rosters.reading.roster import Class, Person, Roster
from school.rosters.reading.years import lowest_grade

FORMAT = "Clever"
TABLES = ("schools", "sections", "students", "teachers", "enrollments")
HEADINGS = {"schoolid", "schoolname", "sectionid", "studentid", "teacherid", "name"}

# A section has one teacher, and up to nine more in Teacher_2_id and on.
_TEACHER = re.compile(r"teacher[0-9]*id")
_SECTION_NAMES = ("name", "sectionname", "coursename", "sectionnumber", "sectionid")


def recognises(tables: Mapping[str, RosterTable]) -> bool:
    marks = {"schoolid", "sectionid"}
    return len(tables) > 1 and any(marks.intersection(headings(each)) for each in tables.values())


def read(roster: Roster, tables: Mapping[str, RosterTable], births: Births) -> None:
    export = Export(roster, tables)
    export.require("students")
    export.name_school([row["schoolname"] for _, row in export.records("schools")])
    for kind in ("Student", "Teacher"):
        role = kind.lower()
        for place, row in export.records(f"{role}s", f"{kind}_id"):
            person = Person(
                place,
                joined_name(row["firstname"], row["lastname"]),
                is_teacher=role == "teacher",
                id=values.identifier(row[f"{role}id"]),
                grade=lowest_grade(row["grade"]),
                username=values.text(row["username"]),
                email=values.text(row["teacheremail"]),
            )
            # A student has a row for each of their contacts.
            if export.add_person(person) and not person.is_teacher:
                births.hint(place, "mm/dd/yyyy")
                births.add(person, place, row["dob"])

    for place, row in export.records("sections", "Section_id"):
        id = values.identifier(row["sectionid"])
        name = next(filter(None, (values.text(row[each]) for each in _SECTION_NAMES)), "")
        export.add_class(place, Class(name, id, lowest_grade(row["grade"])))
        for heading, cell in row.items():
            if id and _TEACHER.fullmatch(heading) and values.identifier(cell):
                export.enrol(place, export.teachers, cell, id)
    for place, row in export.records("enrollments", "Section_id", "Student_id"):
        export.enrol(place, export.students, row["studentid"], row["sectionid"])

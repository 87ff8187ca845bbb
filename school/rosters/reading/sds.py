"""Microsoft School Data Sync v1, in its US and UK headings."""

from collections.abc import Mapping

from school.rosters.reading import values
from school.rosters.reading.births import Births
from school.rosters.reading.exports import Export, headings
from school.rosters.reading.files import RosterTable
from school.rosters.reading.names import joined_name
from school.rosters.reading.roster import Class, Person, Roster
from school.rosters.reading.statuses import is_gone
from school.rosters.reading.years import lowest_grade

FORMAT = "Microsoft School Data Sync v1"
TABLES = ("school", "section", "student", "teacher", "studentenrollment", "teacherroster")
HEADINGS = {"sisid", "id", "schoolsisid", "schooldfenumber", "dfenumber", "sectionsisid"}
HEADINGS |= {"sectionid", "sectionname", "name", "username"}

_ID = "SIS ID|ID"


def recognises(tables: Mapping[str, RosterTable]) -> bool:
    marks = {"schoolsisid", "schooldfenumber", "sectionsisid"}
    return len(tables) > 1 and any(marks.intersection(headings(each)) for each in tables.values())


def read(roster: Roster, tables: Mapping[str, RosterTable], births: Births) -> None:
    export = Export(roster, tables)
    export.require("student")
    export.name_school([row["name"] for _, row in export.records("school")])
    for place, row in export.records("section", _ID, "Section Name"):
        id = values.identifier(row["sisid"])
        if is_gone(row["status"]):
            export.classes.setdefault(id, None)
        else:
            export.add_class(place, Class(values.text(row["sectionname"]), id))

    for table, enrolments, people in (
        ("student", "studentenrollment", export.students),
        ("teacher", "teacherroster", export.teachers),
    ):
        for place, row in export.records(table, _ID):
            username = values.text(row["username"])
            person = Person(
                place,
                # The smallest valid export has usernames and no names.
                joined_name(row["firstname"], row["lastname"]) or username.partition("@")[0],
                is_teacher=table == "teacher",
                id=values.identifier(row["sisid"]),
                grade=lowest_grade(row["grade"]),
                username=username,
                email=username,
            )
            if is_gone(row["status"]):
                people.setdefault(person.id, None)
                roster.leavers.append(person)
            elif export.add_person(person) and not person.is_teacher:
                births.add(person, place, row["birthdate"])
        for place, row in export.records(enrolments, "Section SIS ID|Section ID", _ID):
            export.enrol(place, people, row["sisid"], row["sectionsisid"])

"""Kolibri's user export. Its headings are translated, but each ends in a fixed code in brackets."""

import re

from common.spreadsheets.cells import tidy
from school.rosters.reading import values
from school.rosters.reading.births import Births
from school.rosters.reading.files import RosterTable, shown_rows
from school.rosters.reading.gathering import ClassList
from school.rosters.reading.roster import Person, Roster
from school.rosters.reading.vocabulary import key

FORMAT = "Kolibri"
_CODES = {"uuid", "username", "fullname", "usertype", "birthyear", "enrolledin", "assignedto"}
_UNSPECIFIED = {"notspecified", "deferred"}


def codes(header: list[str]) -> list[str]:
    bracketed = (re.search(r"\(([^()]+)\)$", tidy(cell[-40:])) for cell in header)
    return [key(found[1] if found else cell) for found, cell in zip(bracketed, header, strict=True)]


def likeness(header: list[str]) -> int:
    found = _CODES.intersection(codes(header))
    return len(found) if "fullname" in found and found & {"enrolledin", "assignedto"} else 0


def read(roster: Roster, tables: list[RosterTable], births: Births) -> None:
    listed = ClassList(roster)
    for table in tables:
        keys = codes(table.sheet.header)
        for line, cells in shown_rows(roster, table):
            row = dict.fromkeys(_CODES, "") | dict(zip(keys, cells, strict=False))
            role, username = key(row["usertype"]), values.text(row["username"])
            is_teacher = role not in ("learner", "")
            # An administrator comes in only as the coach of a class.
            if role == "admin" and not row["assignedto"].strip():
                continue
            person = Person(
                table.place(line),
                values.text(row["fullname"]) or username,
                is_teacher=is_teacher,
                # A row that was typed in has no UUID yet, and a username is unique in a facility.
                id=values.identifier(row["uuid"]) or username.lower(),
                username=username,
            )
            classes = row["assignedto" if is_teacher else "enrolledin"].split(",")
            is_added = listed.add(person, classes)
            if is_added and not is_teacher and key(row["birthyear"]) not in _UNSPECIFIED:
                births.add(person, person.place, row["birthyear"])

"""The columns that say who a row's child is to the school, which end each table of children."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from dashboards.exports.scope import ExportTable, Scope
from dashboards.exports.spreadsheets import Row
from school.models import RosterId, SchoolClass

HEADER = ("class", "school_id", "has_left")
_NOBODY: Row = (None,) * len(HEADER)


def with_children(table: ExportTable) -> ExportTable:
    if "learner" not in table.header:
        return table
    at = table.header.index("learner")

    def rows(scope: Scope) -> Iterator[Row]:
        about = _about(scope)
        return ((*row, *about.get(row[at], _NOBODY)) for row in table.rows(scope))

    return replace(table, header=(*table.header, *HEADER), rows=rows)


def _about(scope: Scope) -> dict[object, Row]:
    """A leaver has the classes that they left. A class's export names no other class."""
    classes = scope.school.classes.all()
    if scope.school_class:
        classes = classes.filter(pk=scope.school_class.pk)
    names: defaultdict[tuple[int, bool], list[str]] = defaultdict(list)
    for members, is_active in (SchoolClass.students, True), (SchoolClass.former_members, False):
        places = members.through.objects.filter(schoolclass__in=classes)
        for pk, name in places.values_list("user", "schoolclass__name"):
            names[pk, is_active].append(name)
    ids: defaultdict[int | None, list[str]] = defaultdict(list)
    rows = RosterId.objects.filter(school=scope.school).order_by("pk")
    for pk, key in rows.values_list("person", "key"):
        ids[pk].append(key.partition(":")[2])
    return {
        child.username: (
            "; ".join(sorted(names[child.pk, child.is_active])),
            "; ".join(ids[child.pk]),
            int(not child.is_active),
        )
        for child in scope.students
    }

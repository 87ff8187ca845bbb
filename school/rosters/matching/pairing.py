"""Weighs every row against its candidates."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from school.rosters.matching.candidates import MOST, Index
from school.rosters.matching.classmates import Classmates, Place
from school.rosters.matching.comparing import (
    Name,
    compare_ages,
    compare_names,
    is_same_kind,
    is_spelt_alike,
    plain_id,
    words_of,
)
from school.rosters.matching.records import Listed, Matching, Record
from school.rosters.matching.sharing import Pair, Sharer
from school.rosters.matching.weighing import Evidence, Id, weigh
from school.rosters.reading.roster import SHORT_ID
from school.rosters.reading.values import folded


def match_children(
    rows: Sequence[Listed],
    records: Sequence[Record],
    *,
    is_export: bool = False,
    is_delta: bool = False,
    class_grades: Mapping[int, int] | None = None,
) -> Matching:
    """An export's ids are never row numbers. A delta does not list whole classes."""
    listed = set() if is_delta else {at for row in rows for at in row.classes}
    pairs = _Weigher(rows, records, listed, class_grades or {}, is_export=is_export).pairs()
    return Sharer(rows, pairs).share()


class _Weigher:
    def __init__(
        self,
        rows: Sequence[Listed],
        records: Sequence[Record],
        listed: Collection[int],
        class_grades: Mapping[int, int],
        *,
        is_export: bool,
    ) -> None:
        self.rows, self.class_grades, self.is_export = rows, class_grades, is_export
        self.index = index = Index(records)
        self.owners = {row: index.by_id(row) for row in rows}
        self.names_of_id = {plain_id(row.id): folded(row.name) for row in rows if row.id}
        self.certain = self._certain(records)
        taken = set(self.certain.values())
        self.candidates = {
            row: [each for each in self._by_name(row) if each not in taken]
            for row in rows
            if row not in self.certain
        }
        obvious = self._obvious()
        self.classmates = Classmates(rows, records, obvious, listed)
        self.spoken_for = taken | obvious.keys()
        # A school that changes its system gives everyone a new id at once.
        found = sum(bool(row.id) for row in obvious.values())
        is_any_known = any(self.owners.values())
        self.is_renumbered = not is_any_known and found > max(1, len(self.names_of_id) / 2)

    def _certain(self, records: Sequence[Record]) -> dict[Listed, Record]:
        """The same id and name. Also, in order, more namesakes in a class than can be weighed."""
        certain: dict[Record, Listed] = {}
        crowds: defaultdict[object, list[Record]] = defaultdict(list)
        for record in reversed(records):
            crowds[folded(record.name), record.classes].append(record)
        crowds = defaultdict(list, {at: each for at, each in crowds.items() if len(each) > MOST})
        for row in sorted(self.rows, key=lambda row: row.is_gone):
            owners = self.owners[row] if self._is_strong(row) else []
            same = [each for each in owners if folded(each.name) == folded(row.name)]
            if not (same or row.id or row.is_gone) and (
                crowd := crowds.get((folded(row.name), row.classes))
            ):
                same = [crowd.pop()]
            if len(same) == 1:
                certain.setdefault(same[0], row)
        return {row: record for record, row in certain.items()}

    def _is_strong(self, row: Listed) -> bool:
        return self.is_export or len(row.id) > SHORT_ID

    def _by_name(self, row: Listed) -> list[Record]:
        same = self.index.by_name(row)
        if any(each.classes & row.classes for each in same):
            return same
        return list(dict.fromkeys([*same, *self.index.by_part_of_name(row)]))

    def _obvious(self) -> dict[Record, Listed]:
        """Pairs that are good enough to show where a class has gone."""
        found = {record: row for row, record in self.certain.items()}
        for row, candidates in self.candidates.items():
            here = [each for each in candidates if each.classes & (row.classes | row.other_classes)]
            # Siblings may have been stored by their surname alone, with no class.
            is_one = len({(each.name, each.classes and each.pk) for each in candidates}) == 1
            only = candidates if is_one else []
            owners = self.owners[row] if self._is_strong(row) else []
            if record := next((each for each in here or only or owners if each not in found), None):
                found[record] = row
        return {record: row for record, row in found.items() if not record.is_archived}

    def pairs(self) -> list[Pair]:
        taken = set(self.certain.values())
        found = [self._pair(row, record) for row, record in self.certain.items()]
        for row, candidates in self.candidates.items():
            others = [each for each in self.owners[row] if each not in taken]
            if not any(each.classes & row.classes for each in candidates):
                others += [each for each in self.index.in_class(row) if self._is_alike(row, each)]
            found += [self._pair(row, each) for each in dict.fromkeys([*candidates, *others])]
        return list(filter(None, found))

    def _is_alike(self, row: Listed, record: Record) -> bool:
        """Sharing a word counts only if the record is missing from a list of the whole class."""
        if record in self.spoken_for or (name := compare_names(row, record)) == Name.OTHER:
            return False
        is_missed = self.classmates.are_listed(record, least=1)
        return name == Name.PART or is_missed or is_spelt_alike(row.name, record.name)

    def _pair(self, row: Listed, record: Record) -> Pair | None:
        classmates, name = self.classmates, compare_names(row, record)
        joined = [self.class_grades.get(at) for at in row.classes - record.classes]
        is_alone = name == Name.PART and classmates.is_alone(record)
        place = classmates.place(row, record)
        evidence = Evidence(
            id=self._compare_ids(row, record),
            name=name,
            age=compare_ages(row, record, joined[0] if len(joined) == 1 else None),
            place=place,
            is_archived=record.is_archived,
            is_export=self.is_export,
            beside=classmates.beside(row, record),
            has_classmates=classmates.are_listed(record, least=2 if name == Name.SAME else 1)
            or (is_alone and place in (Place.STAYS, Place.RECORD_HAS_NONE)),
            is_class_replaced=classmates.are_replaced(record),
            has_same_words=words_of(row.name) == words_of(record.name),
        )
        verdict = weigh(evidence)
        return Pair(row, record, evidence, *verdict) if verdict else None

    def _compare_ids(self, row: Listed, record: Record) -> Id:
        owners = self.owners[row]
        if record in owners:
            return Id.SAME if self._is_strong(row) else Id.SAME_NUMBER
        if not (row.id and any(is_same_kind(row.id, each) for each in record.ids)):
            return Id.UNKNOWN
        name = folded(record.name)
        is_handed_on = any(
            self.names_of_id.get(plain_id(each), name) != name for each in record.ids
        )
        has_slipped = is_handed_on or any(folded(each.name) != name for each in owners)
        if has_slipped and row.id.isdecimal() and len(row.id) <= SHORT_ID + 1:
            # A register is numbered afresh whenever a child comes or goes.
            return Id.UNKNOWN
        return Id.CHANGED if has_slipped or self.is_renumbered else Id.OTHER

"""What a child's classmates say of them: a class mostly stays together, or moves together."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from enum import Enum, auto

from school.rosters.matching.records import Listed, Record

# With fewer other children than this, a class says nothing by changing.
ENOUGH = 3
# Children with no class count as one.
_NONE = frozenset({0})


class Place(Enum):
    STAYS = auto()
    # In the same class, which is otherwise full of other children, as in another year.
    AMONG_NEWCOMERS = auto()
    # In another class, and theirs is listed without them.
    MOVED = auto()
    # In another class, and theirs is not listed.
    ELSEWHERE = auto()
    RECORD_HAS_NONE = auto()
    ROW_HAS_NONE = auto()


class Classmates:
    def __init__(
        self,
        rows: Sequence[Listed],
        records: Sequence[Record],
        obvious: Mapping[Record, Listed],
        listed: Collection[int],
    ) -> None:
        """`obvious`: the records that just one row could be. `listed`: the list's classes."""
        self._obvious, self._listed = obvious, listed
        self._size = Counter(at for each in records if not each.is_archived for at in _of(each))
        self._rows = Counter(at for row in rows if not row.is_gone for at in row.classes)
        self._found = Counter(at for record in obvious for at in _of(record))
        self._went = Counter(
            (old, new)
            for record, row in obvious.items()
            for old in _of(record)
            for new in row.classes or _NONE
        )

    def place(self, row: Listed, record: Record) -> Place:
        if shared := row.classes & record.classes:
            is_replaced = all(self._is_replaced(at, record) for at in shared)
            return Place.AMONG_NEWCOMERS if is_replaced else Place.STAYS
        if row.other_classes & record.classes or not (row.classes or record.classes):
            return Place.STAYS
        if not record.classes:
            return Place.RECORD_HAS_NONE
        if not row.classes:
            return Place.ROW_HAS_NONE
        is_listed = all(at in self._listed for at in record.classes)
        return Place.MOVED if is_listed else Place.ELSEWHERE

    def beside(self, row: Listed, record: Record) -> int:
        """How many of the record's classmates are listed in the row's class."""
        pairs = ((old, new) for old in _of(record) for new in row.classes or _NONE)
        return max(self._others_went(old, new, record) for old, new in pairs)

    def are_listed(self, record: Record, *, least: int) -> bool:
        """Are most of the record's classmates in the list, or most of the list their classmates?"""
        own = record in self._obvious
        others = sum(self._rows.values()) - 1
        return any(
            (found := self._found[at] - own) >= min(least, self._others(at, record) or least)
            and 2 * found > min(self._others(at, record), max(others, ENOUGH))
            for at in _of(record)
        )

    def is_alone(self, record: Record) -> bool:
        return not any(self._others(at, record) for at in _of(record))

    def are_replaced(self, record: Record) -> bool:
        return all(self._is_replaced(at, record) for at in record.classes)

    def _is_replaced(self, at: int, record: Record) -> bool:
        others = min(self._others(at, record), self._rows[at] - 1)
        return others >= ENOUGH and 4 * self._others_went(at, at, record) < others

    def _others(self, at: int, record: Record) -> int:
        return self._size[at] - (not record.is_archived)

    def _others_went(self, old: int, new: int, record: Record) -> int:
        own = self._obvious.get(record)
        return self._went[old, new] - bool(own and new in (own.classes or _NONE))


def _of(record: Record) -> frozenset[int]:
    return record.classes or _NONE

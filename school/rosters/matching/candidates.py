"""Finds the few records that a row could be, without comparing it with them all."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations, islice

from school.rosters.matching.comparing import all_words, plain_id, words_of
from school.rosters.matching.records import Listed, Record
from school.rosters.reading.values import folded

# Of one name or in one class. More than this are not children whom anyone could tell apart.
MOST = 60
_MOST_WORDS = 7


class Index:
    def __init__(self, records: Sequence[Record]) -> None:
        self._filed: defaultdict[Hashable, list[Record]] = defaultdict(list)
        for record in records:
            name = folded(record.name)
            marks: set[Hashable] = {("name", name), ("words", words_of(record.name))}
            marks |= {("id", id) for id in record.ids} | {
                ("plain", plain_id(i)) for i in record.ids
            }
            for at in record.classes or [0]:
                marks |= {("class", at), ("name", name, at), ("words", words_of(record.name), at)}
            for mark in marks:
                self._filed[mark].append(record)

    def _find(self, marks: Iterable[Hashable]) -> list[Record]:
        found = (each for mark in marks for each in islice(self._filed.get(mark, ()), MOST))
        return list(dict.fromkeys(found))

    def by_id(self, row: Listed) -> list[Record]:
        if not row.id:
            return []
        return self._find([("id", row.id)]) or self._find([("plain", plain_id(row.id))])

    def by_name(self, row: Listed) -> list[Record]:
        name = folded(row.name)
        return self._find([*(("name", name, at) for at in _places(row)), ("name", name)])

    def by_part_of_name(self, row: Listed) -> list[Record]:
        words = sorted(all_words(row))[:_MOST_WORDS]
        sizes = range(len(words), 0, -1)
        parts = (frozenset(part) for size in sizes for part in combinations(words, size))
        known = [part for part in parts if ("words", part) in self._filed]
        here = (("words", part, at) for part in known for at in _places(row))
        return self._find([*here, *(("words", part) for part in known)])

    def in_class(self, row: Listed) -> list[Record]:
        return self._find(("class", at) for at in _places(row))


def _places(row: Listed) -> Iterator[int]:
    return islice(row.classes | row.other_classes or [0], MOST)
